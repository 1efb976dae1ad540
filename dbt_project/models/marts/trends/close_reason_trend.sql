with questions as (
    select * from {{ ref('questions') }}
),

periods as (
    select * from {{ ref('site_trend') }}
),

days as (
    select
        asked_at::date as asked_on,
        coalesce(close_reason, 'not on record') as close_reason,
        count(*) as size
    from questions
    where is_settled and closed_at is not null
    group by all
),

closings as (
    select
        periods.unit,
        periods.first_day,
        days.close_reason,
        sum(days.size)::bigint as closed_count,
        periods.settled_count
    from periods
    inner join days on days.asked_on between periods.first_day and periods.last_day
    group by periods.unit, periods.first_day, days.close_reason, periods.settled_count
)

select
    *,
    {{ share_with_interval('closed_share', 'closed_count', 'settled_count') }}
from closings
order by unit, first_day, close_reason
