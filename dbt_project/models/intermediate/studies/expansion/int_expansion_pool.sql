with questions as (
    select * from {{ ref('int_questions') }}
),

plan as (
    select * from {{ ref('int_expansion_plan') }}
    where is_built
)

select
    questions.question_id,
    questions.score,
    questions.score < 0 as is_bad
from questions
cross join plan
where
    questions.has_text
    and questions.is_settled
    and questions.score != 0
    and coalesce(questions.view_count, 0) >= plan.min_views
