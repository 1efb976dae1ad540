{{ config(materialized='view') }}

with risks as (
    select
        asked_at,
        risk,
        is_bad,
        case when split = 'test' then 'delivered' else 'promised' end as period
    from {{ ref('int_all_risks') }}
    where is_calibration or split = 'test'
)

select
    *,
    count(*) over in_period as questions,
    count(*) filter (where is_bad) over in_period as bad,
    greatest(1, epoch(max(asked_at) over in_period - min(asked_at) over in_period) / 86400)
        as day_count
from risks
window in_period as (partition by period)
