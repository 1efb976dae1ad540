{# The fewest questions that a model is fitted on, or that a figure is reported on. #}
{% macro fewest_measured() -%}
    20
{%- endmacro %}

{# Three columns: a share, null when the total is zero, and the ends of its 95% interval. #}
{% macro share_with_interval(name, hits, total) -%}
    ({{ hits }}) / nullif({{ total }}, 0) as {{ name }},
    {{ wilson_low(hits, total) }} as {{ name }}_low,
    {{ wilson_high(hits, total) }} as {{ name }}_high
{%- endmacro %}

{# Whether a question is in the test set, which is the newest fifth. The newest has `recency` 1. #}
{% macro is_in_newest_fifth(recency, total) -%}
    {{ recency }} <= ceil({{ total }} / 5)
{%- endmacro %}

{# One part of the configuration that the second paper found best. #}
{% macro best_expansion(part) -%}
    {{ {'fields': "'T_TB'", 'ranking': "'bm25'", 'k': 3, 'ngram': 2}[part] }}
{%- endmacro %}

{# The columns of marts.thresholds, from a relation with a row for each cut-off and period. #}
{% macro threshold_columns(outcomes) -%}
    select
        promised.threshold,
        {% for side in ['promised', 'delivered'] %}
            {{ side }}.flagged as {{ side }}_flagged,
            {{ side }}.caught as {{ side }}_caught,
            {{ share_with_interval(side ~ '_precision', side ~ '.caught', side ~ '.flagged') }},
            {{ side }}.caught / nullif({{ side }}.bad, 0) as {{ side }}_recall,
            {{ side }}.flagged / {{ side }}.day_count as {{ side }}_per_day,
            {{ side }}.passed as {{ side }}_passed,
            {{ side }}.passed / {{ side }}.questions as {{ side }}_passed_share,
            {{ share_with_interval(
                side ~ '_safety', side ~ '.passed - ' ~ side ~ '.missed', side ~ '.passed'
            ) }}{% if not loop.last %},{% endif %}
        {% endfor %}
    from {{ outcomes }} as promised
    inner join {{ outcomes }} as delivered on promised.threshold = delivered.threshold
    where promised.period = 'promised' and delivered.period = 'delivered'
{%- endmacro %}
