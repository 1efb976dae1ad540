{# The fewest questions that a model is fitted on, or that a figure is reported on. #}
{% macro fewest_measured() -%}
    20
{%- endmacro %}

{# The fewest questions of each kind that a quality function or the expansion study learns from. #}
{% macro fewest_studied() -%}
    50
{%- endmacro %}

{# Three columns: a share, null when the total is zero, and the ends of its 95% interval. The
   interval is that of a sample which is `variance_factor` times smaller. #}
{% macro share_with_interval(name, hits, total, variance_factor=none) -%}
    {%- set fewer = ' / (' ~ variance_factor ~ ')' if variance_factor else '' -%}
    ({{ hits }}) / nullif({{ total }}, 0) as {{ name }},
    {{ wilson_low('(' ~ hits ~ ')' ~ fewer, '(' ~ total ~ ')' ~ fewer) }} as {{ name }}_low,
    {{ wilson_high('(' ~ hits ~ ')' ~ fewer, '(' ~ total ~ ')' ~ fewer) }} as {{ name }}_high
{%- endmacro %}

{# In cross-validation each question both trains and tests, so a chance likeness of two questions
   counts once in each direction. That doubles the variance of an area or an accuracy. The classes'
   sizes are fixed, so a precision's grows less: by 1.1 to 1.3 times the binomial variance, as
   measured with a real site's outcomes shuffled. #}
{% macro cross_validation_factor(measure) -%}
    {{ 1.3 if measure == 'precision' else 2 }}
{%- endmacro %}

{# The first paper's class of a question, whether or not it was edited. #}
{% macro class_of(very_good_score, prefix='') -%}
    case
        when coalesce({{ prefix }}score, 0) = 0 then null
        when {{ prefix }}is_rejected then 'D'
        when {{ prefix }}closed_at is not null then null
        when {{ prefix }}score < 0 then 'C'
        when not {{ prefix }}has_accepted_answer then null
        when {{ prefix }}score >= {{ very_good_score }} then 'A'
        else 'B'
    end
{%- endmacro %}

{# The value that a setting has in its paper. #}
{% macro paper_value(name) -%}
    {{ {
        'very_good_score': 7, 'extremes_train_size': 10000, 'graded_train_size': 5000, 'folds': 10,
        'tree_min_leaf': 50, 'tree_confidence': 0.25, 'population': 64, 'generations': 20,
        'min_views': 1000, 'expansion_samples': 10, 'expansion_sample_size': 2000, 'baseline_k': 3,
    }[name] }}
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
