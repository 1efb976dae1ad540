{{ config(materialized='view') }}

with risks as (
    select * exclude (ablations, plain_duplicate_log_odds)
    from {{ ref('int_risk_backtest') }}
    union all by name
    select
        *,
        false as is_calibration
    from {{ ref('int_new_risks') }}
)

select *
from risks
inner join {{ ref('int_recent_questions') }} using (question_id)
