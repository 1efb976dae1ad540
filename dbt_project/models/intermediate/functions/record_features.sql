{{ config(parameters='src, neighbours') }}

select *
from {{ ref('popularity_metrics') }}(src)
left join {{ ref('author_features') }}(src) using (question_id)
left join {{ ref('tag_features') }}(src) using (question_id)
left join {{ ref('neighbour_features') }}(src, neighbours) using (question_id)
