{{ config(materialized='view') }}

select *
from {{ ref('int_question_text') }}
inner join {{ ref('int_readability') }} using (question_id)
inner join {{ ref('int_text_statistics') }} using (question_id)
