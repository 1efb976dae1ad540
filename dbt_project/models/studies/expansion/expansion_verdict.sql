{{ config(materialized='reusable_table') }}

with outcomes as not materialized (
    select * from {{ ref('int_expansion_outcomes') }}
),

scores as (
    select * from {{ ref('expansion_scores') }}
),

experiment as (
    select * from {{ ref('experiments') }}
    where name = 'expansion'
),

best_baseline as (
    select * from scores
    where is_best_baseline
),

-- The paper's best. It is fixed beforehand, so that luck in the grid cannot pass for a gain.
expansion as (
    select * from scores
    where
        method = 'expansion'
        {% for part in ['fields', 'ranking', 'k', 'ngram'] %}
            and {{ part }} = {{ best_expansion(part) }}
        {% endfor %}
        and not with_answers
),

expanded as (
    select outcomes.* from outcomes
    semi join expansion using (method, fields, ranking, k, ngram, with_answers)
),

plain as (
    select outcomes.*
    from outcomes
    inner join best_baseline
        on
            outcomes.method = best_baseline.method
            and outcomes.ngram is not distinct from best_baseline.ngram
),

paired as (
    select
        expanded.method,
        expanded.question_id,
        expanded.is_bad,
        (expanded.predicts_bad = expanded.is_bad)::integer
        - (plain.predicts_bad = plain.is_bad)::integer as gained
    from expanded
    inner join plain
        on expanded.sample = plain.sample and expanded.question_id = plain.question_id
),

spread as (
    {{ variance_over_questions('paired', 'gained', ['method']) }}
),

bounds as (
    select
        expansion.accuracy_gain as gain,
        1.96 * sqrt({{ cross_validation_factor('accuracy') }} * spread.variance) as margin,
        gain - margin as low,
        gain + margin as high
    from spread
    cross join expansion
)

select
    case
        when greatest(best_baseline.accuracy_low, expansion.accuracy_low) <= 0.5
            then 'no better than a coin'
        when bounds.low > 0 then 'helps'
        when bounds.high < 0 then 'hurts'
        else 'no clear difference'
    end as verdict,
    best_baseline.method as baseline_method,
    best_baseline.ngram as baseline_ngram,
    best_baseline.accuracy as baseline_accuracy,
    expansion.accuracy as expansion_accuracy,
    bounds.gain as accuracy_gain,
    bounds.low as accuracy_gain_low,
    bounds.high as accuracy_gain_high,
    (select count(distinct paired.question_id) from paired) as question_count,
    experiment.is_as_published,
    experiment.values_used
from best_baseline
cross join expansion
cross join bounds
cross join experiment
