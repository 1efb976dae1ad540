with questions as (
    select * from {{ ref('int_questions') }}
)

select
    questions.question_id,
    questions.score,
    questions.score < 0 as is_bad
from questions
where
    questions.has_text
    and questions.is_settled
    and questions.score != 0
    and coalesce(questions.view_count, 0) >= {{ setting('min_views') }}
