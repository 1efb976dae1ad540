{{ config(materialized='view') }}

select
    texts.question_id,
    texts.title,
    coalesce(tidied.prose, texts.prose) as prose,
    coalesce(tidied.code, texts.code) as code,
    tidied.question_id is not null as is_tidied
from {{ ref('int_question_text') }} as texts
left join {{ ref('int_tidied_questions') }} as tidied on texts.question_id = tidied.question_id
