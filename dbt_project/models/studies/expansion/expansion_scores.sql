{{ config(materialized='reusable_table') }}

{% set configuration = 'method, fields, ranking, k, ngram, with_answers' %}

with outcomes as not materialized (
    select * from {{ ref('int_expansion_outcomes') }}
),

variances as (
    {{ variance_over_questions('outcomes', '(predicts_bad = is_bad)::integer', [configuration]) }}
),

-- Whole numbers up to the last step, so that no figure depends on the order of a sum.
by_sample as (
    select
        {{ configuration }},
        sample,
        count(*) as size,
        count(*) filter (where predicts_bad = is_bad) as correct,
        count(*) filter (where predicts_bad) as called_bad,
        count(*) filter (where predicts_bad and is_bad) as found_bad
    from outcomes
    group by all
),

best_baseline as (
    select
        method,
        ngram
    from by_sample
    where method != 'expansion'
    group by all
    order by sum(correct) desc, ngram asc nulls last, method asc
    limit 1
),

paired as (
    select
        by_sample.*,
        best_baseline.method is not null as is_best_baseline,
        by_sample.correct - max(if(is_best_baseline, by_sample.correct, null))
            over (partition by by_sample.sample) as gained
    from by_sample
    left join best_baseline
        on
            by_sample.method = best_baseline.method
            and by_sample.ngram is not distinct from best_baseline.ngram
),

means as (
    select
        {{ configuration }},
        is_best_baseline,
        count(*) as sample_count,
        max(size) as sample_size,
        avg(correct) / sample_size as accuracy,
        stddev_samp(correct order by sample) / sample_size as accuracy_sd,
        avg(gained) / sample_size as accuracy_gain,
        stddev_samp(gained order by sample) / sample_size as accuracy_gain_sd,
        avg(called_bad) as predicted_bad,
        avg(size - called_bad) as predicted_good,
        avg(found_bad) as hits_bad,
        avg(correct - found_bad) as hits_good
    from paired
    group by {{ configuration }}, is_best_baseline
),

bounded as (
    select
        means.*,
        -- One question more is a continuity correction, for methods that nearly always say good.
        1.96 * sqrt({{ cross_validation_factor('accuracy') }} * variances.variance)
        + 1 / means.sample_size as margin
    from means
    inner join variances
        on
            means.method = variances.method
            {% for key in configuration.split(', ')[1:] %}
                and means.{{ key }} is not distinct from variances.{{ key }}
            {% endfor %}
)

select
    {{ configuration }},
    accuracy,
    greatest(0, accuracy - margin) as accuracy_low,
    least(1, accuracy + margin) as accuracy_high,
    accuracy_sd,
    is_best_baseline,
    accuracy_gain,
    accuracy_gain_sd,
    {% for class in ['bad', 'good'] %}
        predicted_{{ class }},
        {{ share_with_interval('precision_' ~ class, 'hits_' ~ class, 'predicted_' ~ class) }},
        hits_{{ class }} / (sample_size / 2) as recall_{{ class }},
        2 * hits_{{ class }} / (predicted_{{ class }} + sample_size / 2) as f_{{ class }},
    {% endfor %}
    sample_count,
    sample_size
from bounded
order by method = 'expansion', {{ configuration }}
