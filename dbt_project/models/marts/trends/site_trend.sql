with questions as (
    select * from {{ ref('questions') }}
),

units (unit, duration) as (
    values
        ('day', interval 1 day),
        ('week', interval 7 day),
        ('month', interval 1 month),
        ('quarter', interval 3 month),
        ('year', interval 1 year)
),

days as (
    select
        asked_at::date as asked_on,
        case
            when is_rejected then 'rejected'
            when is_bad then 'voted_down'
            when not is_settled then 'undecided'
            when score > 0 then 'voted_up'
            else 'no_net_votes'
        end as outcome,
        is_settled,
        is_bad,
        count(*) as size
    from questions
    group by all
),

extent as (
    select
        min(asked_on) as first_day,
        max(asked_on) as last_day
    from days
),

periods as (
    select
        units.unit,
        date_trunc(units.unit, days.asked_on)::date as first_day,
        (date_trunc(units.unit, days.asked_on) + units.duration)::date - 1 as last_day,
        sum(days.size)::bigint as question_count,
        {% for outcome in ['voted_up', 'no_net_votes', 'undecided', 'voted_down', 'rejected'] %}
            sum(if(days.outcome = '{{ outcome }}', days.size, 0))::bigint as {{ outcome }}_count,
        {% endfor %}
        sum(if(days.is_settled, days.size, 0))::bigint as settled_count,
        sum(if(days.is_settled and days.is_bad, days.size, 0))::bigint as bad_count
    from days
    cross join units
    group by all
)

select
    periods.*,
    {{ share_with_interval('bad_share', 'periods.bad_count', 'periods.settled_count') }},
    periods.first_day < extent.first_day
    or periods.last_day > extent.last_day
    -- The questions stop at some hour of their last day.
    or periods.first_day = extent.last_day as is_partial
from periods
cross join extent
order by periods.unit, periods.first_day
