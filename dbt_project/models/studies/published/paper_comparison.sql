{% set keys = [
    'dataset', 'metric_sets', 'side', 'quantile',
    'surface_quantile', 'readability_quantile', 'popularity_quantile',
    'rule', 'metric', 'method', 'fields', 'ranking', 'k', 'ngram', 'with_answers',
] %}

with published as (
    select * from {{ ref('published_results') }}
),

experiments as (
    select * from {{ ref('experiments') }}
),

studies as (
    select
        'tree_scores' as study,
        *
    from {{ ref('tree_scores') }}
    union all by name
    select
        'published_leaves' as study,
        *
    from {{ ref('published_leaves') }}
    union all by name
    select
        'quality_function_weights' as study,
        * rename (metric_set as metric_sets)
    from {{ ref('quality_function_weights') }}
    -- A weight of zero stands for a metric that does not vary.
    where variant = 'published' and weight <> 0
    union all by name
    select
        'quality_function_tails' as study,
        * rename (metric_set as metric_sets)
    from {{ ref('quality_function_tails') }}
    where variant = 'published'
    union all by name
    select
        'tail_intersections' as study,
        *
    from {{ ref('tail_intersections') }}
    where variant = 'published'
    union all by name
    select
        'expansion_scores' as study,
        *
    from {{ ref('expansion_scores') }}
),

-- As JSON, a study's row gives up whichever of its columns the published figure names.
matched as (
    select
        published.*,
        case
            when published.study in ('tree_scores', 'published_leaves') then 'trees'
            when published.study = 'expansion_scores' then 'expansion'
            else 'quality_functions'
        end as experiment,
        concat_ws(
            '+',
            {% for name in ['surface', 'readability', 'popularity'] %}
                case when published.{{ name }}_quantile > 0 then '{{ name }}' end,
            {% endfor %}
            published.metric_sets
        ) as sets_needed,
        to_json(studies) as figures -- noqa: RF02
    from published
    left join studies
        on
            published.study = studies.study
            {% for key in keys %}
                and published.{{ key }} is not distinct from studies.{{ key }}
            {% endfor %}
    -- The size of a tail tells only how large the site is.
    where published.measure <> 'size'
),

explained as (
    select
        matched.*,
        experiments.is_as_published,
        experiments.values_used,
        coalesce(
            (
                select min(unfilled.reason)
                from experiments as unfilled
                where
                    unfilled.dataset = 'all'
                    and contains(matched.sets_needed, replace(unfilled.name, '_metrics', ''))
            ),
            experiments.reason,
            case
                when matched.measure = 'weight' then 'The metric does not vary in the sample.'
                when matched.study in ('tree_scores', 'expansion_scores')
                    then 'No question was classed so, or the settings leave this configuration out.'
                else 'Too few test questions are in it to measure it.'
            end
        ) as obstacle
    from matched
    left join experiments
        on
            matched.experiment = experiments.name
            and coalesce(matched.dataset, 'viewed') = experiments.dataset
)

select
    paper,
    source_table,
    study,
    dataset,
    concat_ws(
        ', ',
        metric_sets,
        side || case when rule is null then ' tail' else ' leaf' end,
        rule,
        metric,
        'quantile ' || quantile,
        'surface ' || surface_quantile,
        'readability ' || readability_quantile,
        'popularity ' || popularity_quantile,
        method,
        fields,
        ranking,
        'k ' || k,
        ngram || '-grams'
    ) as configuration,
    measure,
    value as published,
    (figures ->> measure)::double as measured,
    (figures ->> (measure || '_low'))::double as measured_low,
    (figures ->> (measure || '_high'))::double as measured_high,
    case measure
        when 'precision' then figures ->> 'size'
        when 'precision_good' then figures ->> 'predicted_good'
        when 'precision_bad' then figures ->> 'predicted_bad'
    end::double as measured_on,
    measured - published as difference,
    case when measured is not null then is_as_published end as is_as_published,
    case when measured is not null then values_used end as values_used,
    case when measured is null then obstacle end as reason
from explained
