-- A view, so that the bodies are not stored a second time.
{{ config(materialized='view') }}

with questions as (
    select * from {{ ref('int_questions') }}
),

texts as (
    select * from {{ ref('int_question_text') }}
)

select
    questions.question_id,
    questions.asked_at,
    questions.author_id,
    questions.title,
    texts.body_html,
    questions.tags,
    questions.has_text,
    questions.is_text_as_asked,
    questions.is_edited,
    questions.score,
    questions.view_count,
    questions.has_accepted_answer,
    questions.closed_at,
    questions.deleted_at,
    questions.close_reason,
    questions.is_duplicate,
    questions.may_be_duplicate,
    questions.is_rejected,
    questions.quality_class,
    questions.is_bad,
    questions.is_settled
from questions
left join texts on questions.question_id = texts.question_id
