{# Whether the site has enough examples for this row of int_risk_experiments. #}
{% macro experiment_ran(name) -%}
    exists (
        select 1 from {{ ref('int_risk_experiments') }} as experiments
        where experiments.name = '{{ name }}' and experiments.status = 'ran'
    )
{%- endmacro %}
