with links as (
    select * from {{ ref('int_post_links') }}
),

questions as (
    select
        question_id,
        asked_at
    from {{ ref('int_question_text') }}
),

duplicates as (
    select
        links.post_id as question_id,
        list_sort(list(distinct links.related_post_id)) as original_ids
    from links
    inner join questions on links.post_id = questions.question_id
    inner join questions as originals on links.related_post_id = originals.question_id
    where links.link_type_id = 3 and questions.asked_at > originals.asked_at
    group by links.post_id
)

select duplicates.*
from duplicates
order by {{ shuffle_key('duplicates.question_id', setting('seed')) }}
-- Enough to know a recall to within two points.
limit 3000
