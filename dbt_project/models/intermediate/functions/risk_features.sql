{{ config(parameters='src, neighbours') }}

with questions as (
    select
        question_id,
        asked_at,
        author_id,
        title,
        prose,
        code,
        coalesce(array_to_string(tags, ' '), '') as tags
    from query_table(src)
)

select *
from questions
inner join {{ ref('metrics_of') }}(src) using (question_id)
inner join {{ ref('structure_features') }}(src) using (question_id)
left join {{ ref('author_features') }}(src) using (question_id)
left join {{ ref('tag_features') }}(src) using (question_id)
left join {{ ref('neighbour_features') }}(src, neighbours) using (question_id)
