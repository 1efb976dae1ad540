{# A question is compared with this many of the newest links before it, so the time that it takes
   does not grow with the site. #}
{% set remembered = 20000 %}

with questions as (
    select
        question_id,
        asked_at
    from {{ ref('int_question_text') }}
),

links as (
    select
        links.post_id as question_id,
        links.related_post_id as target_id,
        links.link_type_id = 3 as is_duplicate,
        min(greatest(links.created_at, sources.asked_at, targets.asked_at)) as known_after
    from {{ ref('int_post_links') }} as links
    inner join questions as sources on links.post_id = sources.question_id
    inner join questions as targets on links.related_post_id = targets.question_id
    where
        links.link_type_id in (1, 3)
        and links.post_id != links.related_post_id
        and links.created_at is not null
    group by all
),

-- A target is given a link to itself, so that its own title can find it too.
with_targets as (
    select * from links
    union all
    select
        target_id as question_id,
        target_id,
        false as is_duplicate,
        min(known_after) as known_after
    from links
    group by target_id
)

select
    *,
    row_number() over in_order as position,
    lead(known_after, {{ remembered }}) over in_order as forgotten_after
from with_targets
window in_order as (order by known_after, question_id, target_id, is_duplicate)
qualify
    coalesce(forgotten_after, 'infinity')
    >= (select min(recent.asked_at) from {{ ref('int_recent_questions') }} as recent)
order by position
