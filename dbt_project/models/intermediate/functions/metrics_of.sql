select
    surface.*,
    readability.* exclude (question_id),
    popularity.* exclude (question_id)
from {{ ref('surface_metrics') }}(src) as surface
inner join {{ ref('readability_metrics') }}(src) as readability
    on surface.question_id = readability.question_id
inner join {{ ref('popularity_metrics') }}(src) as popularity
    on surface.question_id = popularity.question_id
