{{ config(schema='intermediate') }}

with questions as (
    select * from {{ ref('questions') }}
),

build as (
    select min_views from {{ ref('build') }}
)

select
    questions.question_id,
    questions.score,
    questions.score < 0 as is_bad
from questions
cross join build
where
    questions.has_text
    and questions.is_settled
    and questions.score != 0
    and coalesce(questions.view_count, 0) >= build.min_views
