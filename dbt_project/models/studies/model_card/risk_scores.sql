with predictions as (
    select * from {{ ref('int_test_risks') }}
),

cutoffs as (
    select * from {{ ref('int_test_cutoffs') }}
),

calibration as (
    select * from {{ ref('risk_calibration') }}
),

areas as (
    {{ roc_auc('predictions', 'score', ['method']) }}
),

precisions as (
    select
        method,
        sum(precision * bad order by score) / sum(bad) as average_precision,
        coalesce(
            max(recall) filter (where precision >= 0.9 and flagged >= {{ fewest_measured() }}), 0
        ) as recall_at_90_precision
    from cutoffs
    group by method
),

briers as (
    select
        method,
        avg(pow(chance - is_bad::integer, 2) order by question_id) as brier,
        1.96 * stddev_samp(pow(chance - is_bad::integer, 2) order by question_id)
        / sqrt(count(*)) as margin
    from predictions
    group by method
),

calibration_errors as (
    select
        method,
        sum(questions * abs(mean_risk - bad_rate) order by decile) / sum(questions)
            as calibration_error
    from calibration
    group by method
)

select
    areas.*,
    precisions.average_precision,
    -- Average precision is a mean over the bad questions, so they are its sample size.
    {{ wilson_low('precisions.average_precision * areas.bad_count', 'areas.bad_count') }}
        as average_precision_low,
    {{ wilson_high('precisions.average_precision * areas.bad_count', 'areas.bad_count') }}
        as average_precision_high,
    briers.brier,
    greatest(0, briers.brier - briers.margin) as brier_low,
    least(1, briers.brier + briers.margin) as brier_high,
    calibration_errors.calibration_error,
    precisions.recall_at_90_precision,
    areas.roc_auc_low >= 0.55 as is_useful
from areas
inner join precisions on areas.method = precisions.method
inner join briers on areas.method = briers.method
inner join calibration_errors on areas.method = calibration_errors.method
order by areas.roc_auc desc, areas.method asc
