{{ config(materialized='reusable_table') }}

with qualities as (
    select * from {{ ref('question_qualities') }}
),

cutoffs as (
    select * from {{ ref('tail_cutoffs') }}([0.25, 0.1, 0.05, 0.01])
),

experiments as (
    select * from {{ ref('experiments') }}
    where name = 'quality_functions'
),

tails as (
    select
        cutoffs.dataset,
        cutoffs.metric_set,
        cutoffs.variant,
        cutoffs.side,
        cutoffs.quantile,
        cutoffs.direction * cutoffs.reach as cutoff,
        count(*) as test_size,
        count(*) filter (where cutoffs.direction * qualities.quality <= cutoffs.reach) as size,
        count(*) filter (
            where cutoffs.direction * qualities.quality <= cutoffs.reach
            and qualities.is_bad = (cutoffs.side = 'bad')
        ) as hits
    from qualities
    inner join cutoffs
        on
            qualities.dataset = cutoffs.dataset
            and qualities.metric_set = cutoffs.metric_set
            and qualities.variant = cutoffs.variant
    where qualities.role = 'test'
    group by all
)

select
    tails.* exclude (tails.test_size, tails.hits),
    tails.size / tails.test_size as share,
    {{ share_with_interval(
        'precision', 'tails.hits', 'tails.size', 'experiments.variance_factor'
    ) }},
    experiments.is_as_published,
    experiments.values_used
from tails
inner join experiments on tails.dataset = experiments.dataset
where tails.size >= {{ fewest_measured() }}
order by tails.dataset, tails.metric_set, tails.variant, tails.side, tails.quantile
