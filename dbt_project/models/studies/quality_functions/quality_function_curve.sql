{{ config(materialized='reusable_table') }}

{% set bands = 20 %}

with qualities as (
    select * from {{ ref('question_qualities') }}
),

-- Questions of equal quality stay together, in the band that the last of them reaches.
banded as (
    select
        *,
        ceil(round({{ bands }} * cume_dist() over by_quality, 9)) / {{ bands }} as quantile
    from qualities
    where role = 'test'
    window by_quality as (partition by dataset, metric_set, variant order by quality)
)

select
    dataset,
    metric_set,
    variant,
    quantile,
    max(quality) as highest_quality,
    count(*) as size,
    {{ share_with_interval('bad_share', 'count(*) filter (where is_bad)', 'count(*)') }}
from banded
group by dataset, metric_set, variant, quantile
order by dataset, metric_set, variant, quantile
