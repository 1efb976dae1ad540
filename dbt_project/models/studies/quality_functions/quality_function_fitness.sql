with fits as (
    select * from {{ ref('int_quality_fits') }}
)

select
    dataset,
    metric_set,
    variant,
    unnest(range(len(best_fitness))) as generation,
    unnest(best_fitness) as best_fitness,
    unnest(mean_fitness) as mean_fitness
from fits
