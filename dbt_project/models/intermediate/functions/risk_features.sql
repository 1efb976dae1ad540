{{ config(parameters='src, neighbours') }}

select *
from {{ ref('text_features') }}(src)
inner join {{ ref('record_features') }}(src, neighbours) using (question_id)
