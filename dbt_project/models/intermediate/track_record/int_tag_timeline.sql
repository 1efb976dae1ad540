with questions as (
    select * from {{ ref('int_question_text') }}
),

changes as (
    select * from {{ ref('int_verdict_changes') }}
),

events as (
    select
        tags,
        asked_at as known_after,
        1 as asked,
        0 as bad
    from questions
    union all
    select
        tags,
        known_after,
        0 as asked,
        bad_change as bad
    from changes
),

-- The empty tag stands for the whole site.
tag_events as (
    select
        unnest(list_distinct(list_append(tags, ''))) as tag,
        known_after,
        asked,
        bad
    from events
)

select
    tag,
    known_after,
    lead(known_after, 1, 'infinity') over so_far as known_until,
    (sum(sum(asked)) over so_far)::integer as asked,
    (sum(sum(bad)) over so_far)::integer as bad,
    -- The few made-up questions steady a young site's rate.
    case
        when tag = '' then round(ln(
            (greatest(sum(sum(bad)) over lately, 0) + 5) / (sum(sum(asked)) over lately + 20)
        ), 3)
    end as log_bad_rate
from tag_events
group by tag, known_after
window
    so_far as (partition by tag order by known_after rows unbounded preceding),
    lately as (partition by tag order by known_after rows 1000 preceding)
-- In this order, the rows that a new draft needs lie together at the end.
order by known_until
