{{ config(
    materialized='table_function',
    parameters='tag',
    persist_docs={'relation': false, 'columns': false}
) }}

with questions as (
    select * from {{ ref('questions') }}
    where is_settled and list_contains(tags, tag)
),

periods as (
    select * from {{ ref('site_trend') }}
),

days as (
    select
        asked_at::date as asked_on,
        count(*) as size,
        count(*) filter (where is_bad) as bad
    from questions
    group by all
),

counts as (
    select
        periods.unit,
        periods.first_day,
        periods.last_day,
        periods.is_partial,
        sum(days.size)::bigint as settled_count,
        sum(days.bad)::bigint as bad_count
    from periods
    inner join days on days.asked_on between periods.first_day and periods.last_day
    group by all
)

select
    *,
    {{ share_with_interval('bad_share', 'bad_count', 'settled_count') }}
from counts
