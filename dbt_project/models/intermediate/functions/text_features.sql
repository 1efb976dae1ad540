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
inner join {{ ref('surface_metrics') }}(src) using (question_id)
inner join {{ ref('readability_metrics') }}(src) using (question_id)
inner join {{ ref('structure_features') }}(src) using (question_id)
