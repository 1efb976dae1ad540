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

predictions as (
    select
        dataset,
        metric_sets,
        unnest(test_risks) as risk,
        unnest(test_is_bad) as is_bad
    from fits
),

calls as (
    select
        dataset,
        metric_sets,
        count(*) filter (where risk <= 0.5) as predicted_good,
        count(*) filter (where risk <= 0.5 and not is_bad) as truly_good,
        count(*) filter (where risk > 0.5) as predicted_bad,
        count(*) filter (where risk > 0.5 and is_bad) as truly_bad
    from predictions
    group by dataset, metric_sets
),

areas as (
    {{ roc_auc('predictions', 'risk', ['dataset', 'metric_sets']) }}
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
    areas.good_count,
    areas.bad_count,
    calls.predicted_good,
    {{ share_with_interval('precision_good', 'calls.truly_good', 'calls.predicted_good') }},
    calls.predicted_bad,
    {{ share_with_interval('precision_bad', 'calls.truly_bad', 'calls.predicted_bad') }},
    areas.roc_auc,
    areas.roc_auc_low,
    areas.roc_auc_high,
    date_areas.roc_auc as date_roc_auc
from calls
inner join areas on calls.dataset = areas.dataset and calls.metric_sets = areas.metric_sets
inner join date_areas on calls.dataset = date_areas.dataset
order by calls.dataset, calls.metric_sets
