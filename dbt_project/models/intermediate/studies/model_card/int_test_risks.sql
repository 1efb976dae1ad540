with risks as (
    select * from {{ ref('int_all_risks') }}
),

paper_risks as (
    select * from {{ ref('int_paper_risks') }}
),

own as (
    unpivot (select * exclude (reasons) from risks) on risk, text_risk into name method value chance
),

-- The card's cut-off flags as many of the latest training questions as were bad.
cutoffs as (
    select
        method,
        list_sort(list(chance), 'desc')[greatest(1, count_if(is_bad))::bigint] as cutoff
    from own
    where is_calibration
    group by method
),

-- Naive Bayes' probabilities round to 0 and 1, so the rivals rank by log odds.
rivals as (
    unpivot paper_risks on columns(* exclude (question_id)) into name method value score
),

predictions as (
    select
        own.method,
        own.question_id,
        own.chance as score,
        own.chance,
        own.chance >= cutoffs.cutoff as is_flagged
    from own
    inner join cutoffs on own.method = cutoffs.method
    where own.split = 'test'
    union all by name
    select
        *,
        1 / (1 + exp(least(-score, 700))) as chance
    from rivals
)

select
    predictions.* exclude (chance),
    -- Decimals add up to the same total in any order.
    predictions.chance::decimal(13, 12) as chance,
    risks.asked_at,
    risks.is_bad
from predictions
inner join risks on predictions.question_id = risks.question_id
