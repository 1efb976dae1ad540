select * from {{ ref('int_question_links') }}
