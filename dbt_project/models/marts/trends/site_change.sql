with questions as not materialized (
    select * from {{ ref('questions') }}
    where is_settled
),

ranked as (
    select
        asked_at,
        row_number() over (order by asked_at desc) as recency,
        count(*) over () as total
    from questions
),

-- The newest fifth is widened to whole days, so that a date tells the two groups apart.
boundary as (
    select min(asked_at)::date as recent_since
    from ranked
    where {{ is_in_newest_fifth('recency', 'total') }}
),

counts as (
    select
        any_value(boundary.recent_since) as recent_since,
        {{ earlier_and_recent_counts('questions', 'boundary.recent_since') }}
    from questions
    cross join boundary
),

shares as (
    select
        *,
        (earlier_bad_count + recent_bad_count) / nullif(earlier_count + recent_count, 0)
            as bad_share,
        {{ share_with_interval('earlier_share', 'earlier_bad_count', 'earlier_count') }},
        {{ share_with_interval('recent_share', 'recent_bad_count', 'recent_count') }}
    from counts
),

-- Newcombe's interval for a difference, which is made of the two shares' Wilson intervals.
changes as (
    select
        *,
        recent_share - earlier_share as change,
        change - sqrt(
            pow(recent_share - recent_share_low, 2) + pow(earlier_share_high - earlier_share, 2)
        ) as change_low,
        change + sqrt(
            pow(recent_share_high - recent_share, 2) + pow(earlier_share - earlier_share_low, 2)
        ) as change_high
    from shares
)

select
    * exclude (earlier_share_low, earlier_share_high, recent_share_low, recent_share_high),
    case
        when least(earlier_count, recent_count) < {{ fewest_measured() }} then 'too few questions'
        when change_low > 0 then 'worse'
        when change_high < 0 then 'better'
        else 'no clear change'
    end as verdict
from changes
