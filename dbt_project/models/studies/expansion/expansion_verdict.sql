{{ config(materialized='reusable_table') }}

with outcomes as not materialized (
    select * from {{ ref('int_expansion_outcomes') }}
),

best_baseline as (
    select * from {{ ref('expansion_scores') }}
    where is_best_baseline
),

-- The paper's best. It is fixed beforehand, so that luck in the grid cannot pass for a gain.
expanded as (
    select * from outcomes
    where
        method = 'expansion'
        {% for part in ['fields', 'ranking', 'k', 'ngram'] %}
            and {{ part }} = {{ best_expansion(part) }}
        {% endfor %}
        and not with_answers
),

plain as (
    select outcomes.*
    from outcomes
    inner join best_baseline
        on
            outcomes.method = best_baseline.method
            and outcomes.ngram is not distinct from best_baseline.ngram
),

-- Samples overlap, so what is resampled is a question with all its appearances.
questions as (
    select
        expanded.question_id,
        count(*) as appearances,
        count(*) filter (where expanded.predicts_bad = expanded.is_bad) as correct,
        correct - count(*) filter (where plain.predicts_bad = plain.is_bad) as gained
    from expanded
    inner join plain
        on expanded.sample = plain.sample and expanded.question_id = plain.question_id
    group by expanded.question_id
),

observed as (
    select
        count(*) as question_count,
        sum(correct) / sum(appearances) as accuracy,
        sum(gained) / sum(appearances) as gain,
        list(gained order by question_id) as gains,
        list(appearances order by question_id) as sizes
    from questions
),

-- The hash of a running number is the random draw: millions of them are too many for md5.
draws as (
    select
        observed.gains,
        observed.sizes,
        numbers.range % 1000 as replicate,
        hash(xor(hash({{ setting('seed') }}), numbers.range::ubigint))
        % observed.question_count::ubigint as place
    from range(1000 * (select count(*) from questions)) as numbers
    cross join observed
),

resampled as (
    select sum(gains[place::bigint + 1]) / sum(sizes[place::bigint + 1]) as gain
    from draws
    group by replicate
),

bounds as (
    select
        quantile_cont(gain, 0.025) as low,
        quantile_cont(gain, 0.975) as high
    from resampled
)

select
    case
        when bounds.low > 0 then 'helps'
        when bounds.high < 0 then 'hurts'
        else 'no clear difference'
    end as verdict,
    best_baseline.method as baseline_method,
    best_baseline.ngram as baseline_ngram,
    best_baseline.accuracy as baseline_accuracy,
    observed.accuracy as expansion_accuracy,
    observed.gain as accuracy_gain,
    bounds.low as accuracy_gain_low,
    bounds.high as accuracy_gain_high,
    observed.question_count
from best_baseline
cross join observed
cross join bounds
