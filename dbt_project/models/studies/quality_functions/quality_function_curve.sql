{{ config(materialized='reusable_table') }}

{% set bands = 20 %}

with qualities as (
    select * from {{ ref('question_qualities') }}
),

experiments as (
    select
        dataset,
        variance_factor
    from {{ ref('experiments') }}
    where name = 'quality_functions'
),

tested as (
    select * from qualities
    inner join experiments using (dataset)
    where qualities.role = 'test'
),

-- Questions of equal quality stay together, in the band that the last of them reaches.
banded as (
    select
        *,
        ceil(round({{ bands }} * cume_dist() over by_quality, 9)) / {{ bands }} as quantile
    from tested
    window by_quality as (partition by dataset, metric_set, variant order by quality)
)

select
    dataset,
    metric_set,
    variant,
    quantile,
    max(quality) as highest_quality,
    count(*) as size,
    {{ share_with_interval(
        'bad_share', 'count(*) filter (where is_bad)', 'count(*)', 'max(variance_factor)'
    ) }}
from banded
group by dataset, metric_set, variant, quantile
order by dataset, metric_set, variant, quantile
