{# The fewest test questions that the first paper's studies report a figure on. #}
{% macro fewest_measured() -%}
    20
{%- endmacro %}

{# Three columns: a share, null when the total is zero, and the ends of its 95% interval. #}
{% macro share_with_interval(name, hits, total) -%}
    ({{ hits }}) / nullif({{ total }}, 0) as {{ name }},
    {{ wilson_low(hits, total) }} as {{ name }}_low,
    {{ wilson_high(hits, total) }} as {{ name }}_high
{%- endmacro %}
