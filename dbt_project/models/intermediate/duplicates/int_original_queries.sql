{{ config(materialized='view') }}

select
    recent.question_id,
    recent.asked_at,
    recent.split,
    texts.title,
    embeddings.embedding,
    nearest.nearest_ids
from {{ ref('int_recent_questions') }} as recent
inner join {{ ref('int_question_text') }} as texts on recent.question_id = texts.question_id
left join {{ ref('int_embeddings') }} as embeddings on recent.question_id = embeddings.question_id
left join {{ ref('int_nearest_in_meaning') }} as nearest on recent.question_id = nearest.question_id
