{{ config(materialized='view') }}

select * exclude (ablations) from {{ ref('int_risk_backtest') }}
union all by name
select
    *,
    false as is_calibration
from {{ ref('int_new_risks') }}
