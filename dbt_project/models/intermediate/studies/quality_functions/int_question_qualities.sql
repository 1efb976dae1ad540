with fits as (
    select * from {{ ref('int_quality_fits') }}
),

samples as (
    select * from {{ ref('int_samples') }}
),

qualities as (
    select
        dataset,
        metric_set,
        variant,
        unnest(question_ids) as question_id,
        unnest(qualities) as quality
    from fits
)

select
    qualities.dataset,
    qualities.metric_set,
    qualities.variant,
    samples.role,
    qualities.question_id,
    samples.is_bad,
    qualities.quality
from qualities
inner join samples
    on qualities.dataset = samples.dataset and qualities.question_id = samples.question_id
