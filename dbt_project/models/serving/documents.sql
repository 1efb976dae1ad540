select
    question_id,
    asked_at,
    title,
    prose,
    code,
    tags
from {{ ref('int_question_text') }}
