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

-- For each question, the share of the other kind that scores below it, with ties as half.
placements as (
    select
        method,
        question_id,
        is_bad,
        (
            rank() over among_all + (count(*) over tied_all) / 2
            - rank() over among_kind - (count(*) over tied_kind) / 2
        ) / (count(*) over (partition by method) - count(*) over (partition by method, is_bad))
            as share_below
    from predictions
    window
        among_all as (partition by method order by score),
        among_kind as (partition by method, is_bad order by score),
        tied_all as (partition by method, score),
        tied_kind as (partition by method, is_bad, score)
),

-- DeLong's test of the difference between two areas on the same questions.
lead_variances as (
    select
        others.method,
        others.is_bad,
        var_samp(own.share_below - others.share_below order by others.question_id) / count(*)
            as variance
    from placements as others
    inner join placements as own on others.question_id = own.question_id and own.method = 'risk'
    where others.method <> 'risk'
    group by others.method, others.is_bad
),

leads as (
    select
        method,
        case when count(variance) = 2 then 1.96 * sqrt(sum(variance)) end as margin
    from lead_variances
    group by method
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
    areas.roc_auc_low >= 0.55 as is_useful,
    own.roc_auc - areas.roc_auc as risk_lead,
    risk_lead - leads.margin as risk_lead_low,
    risk_lead + leads.margin as risk_lead_high
from areas
inner join areas as own on own.method = 'risk'
left join leads on areas.method = leads.method
inner join precisions on areas.method = precisions.method
inner join briers on areas.method = briers.method
inner join calibration_errors on areas.method = calibration_errors.method
order by areas.roc_auc desc, areas.method asc
