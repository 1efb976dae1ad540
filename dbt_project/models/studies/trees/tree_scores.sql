{{ config(materialized='reusable_table') }}

with fits as (
    select * from {{ ref('int_tree_fits') }}
),

samples as (
    select * from {{ ref('samples') }}
),

questions as (
    select * from {{ ref('questions') }}
),

experiments as (
    select * from {{ ref('experiments') }}
    where name = 'trees'
),

predictions as (
    select
        fits.dataset,
        fits.metric_sets,
        len(fits.test_risks) // experiments.sample_size as repeats,
        -- Repeats bring no new questions, so they must not narrow an interval.
        repeats * experiments.variance_factor as variance_factor,
        if(repeats > 1, repeats * {{ cross_validation_factor('area') }}, 1) as area_factor,
        -- Pooling small folds biases an area downwards, so repeated ones are ranked apart.
        unnest(fits.test_folds) * (repeats > 1)::integer as fold,
        unnest(fits.test_risks) as risk,
        unnest(fits.test_is_bad) as is_bad
    from fits
    inner join experiments on fits.dataset = experiments.dataset
),

calls as (
    select
        dataset,
        metric_sets,
        repeats,
        variance_factor,
        count(*) filter (where risk <= 0.5) as called_good,
        count(*) filter (where risk <= 0.5 and not is_bad) as truly_good,
        count(*) filter (where risk > 0.5) as called_bad,
        count(*) filter (where risk > 0.5 and is_bad) as truly_bad
    from predictions
    group by all
),

areas as (
    {{ roc_auc(
        'predictions', 'risk', ['dataset', 'metric_sets', 'area_factor'], 'area_factor', 'fold'
    ) }}
),

dated as (
    select
        samples.dataset,
        samples.is_bad,
        questions.asked_at
    from samples
    inner join questions on samples.question_id = questions.question_id
    where samples.role = 'test'
),

date_areas as (
    {{ roc_auc('dated', 'asked_at', ['dataset']) }}
)

select
    calls.dataset,
    calls.metric_sets,
    areas.good_count // calls.repeats as good_count,
    areas.bad_count // calls.repeats as bad_count,
    {% for kind in ['good', 'bad'] %}
        round(calls.called_{{ kind }} / calls.repeats)::bigint as predicted_{{ kind }},
        {{ share_with_interval(
            'precision_' ~ kind, 'calls.truly_' ~ kind, 'calls.called_' ~ kind, 'calls.variance_factor'
        ) }},
    {% endfor %}
    areas.roc_auc,
    areas.roc_auc_low,
    areas.roc_auc_high,
    date_areas.roc_auc as date_roc_auc,
    experiments.is_as_published,
    experiments.values_used
from calls
inner join areas on calls.dataset = areas.dataset and calls.metric_sets = areas.metric_sets
inner join date_areas on calls.dataset = date_areas.dataset
inner join experiments on calls.dataset = experiments.dataset
order by calls.dataset, calls.metric_sets
