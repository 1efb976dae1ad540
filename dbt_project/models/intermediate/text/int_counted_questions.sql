{{ config(materialized='view') }}

select
    questions.*,
    readability.* exclude (question_id),
    text_statistics.* exclude (question_id)
from {{ ref('int_question_text') }} as questions
inner join {{ ref('int_readability') }} as readability
    on questions.question_id = readability.question_id
inner join {{ ref('int_text_statistics') }} as text_statistics
    on questions.question_id = text_statistics.question_id
