select *
from {{ ref('surface_metrics') }}(src)
inner join {{ ref('readability_metrics') }}(src) using (question_id)
inner join {{ ref('popularity_metrics') }}(src) using (question_id)
