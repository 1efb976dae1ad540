with fits as (
    select * from {{ ref('int_quality_fits') }}
)

select
    dataset,
    metric_set,
    variant,
    unnest(metrics) as metric,
    unnest(weights) as weight
from fits
