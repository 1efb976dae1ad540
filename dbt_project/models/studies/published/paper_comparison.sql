{% set keys = [
    'dataset', 'metric_sets', 'side', 'quantile',
    'surface_quantile', 'readability_quantile', 'popularity_quantile',
    'method', 'fields', 'ranking', 'k', 'ngram', 'with_answers',
] %}

with published as (
    select * from {{ ref('published_results') }}
),

constant_sets as (
    select metric_set from {{ ref('metric_ranges') }}
    group by metric_set
    having bool_and(is_constant)
),

studies as (
    select
        'tree_scores' as study,
        *
    from {{ ref('tree_scores') }}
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

-- A set of metrics that never vary, such as popularity in a dump with no votes, measures nothing.
meaningful as (
    select studies.* from studies
    anti join constant_sets
        on
            studies.metric_sets = constant_sets.metric_set
            {% for name in ['surface', 'readability', 'popularity'] %}
                or (constant_sets.metric_set = '{{ name }}' and studies.{{ name }}_quantile > 0)
            {% endfor %}
),

-- As JSON, a study's row gives up whichever of its columns the published figure names.
matched as (
    select
        published.*,
        to_json(studies) as figures -- noqa: RF02
    from published
    left join meaningful as studies
        on
            published.study = studies.study
            {% for key in keys %}
                and published.{{ key }} is not distinct from studies.{{ key }}
            {% endfor %}
    -- The size of a tail tells only how large the site is.
    where published.measure <> 'size'
)

select
    paper,
    source_table,
    study,
    dataset,
    concat_ws(
        ', ',
        metric_sets,
        side || ' tail',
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
    measured - published as difference
from matched
