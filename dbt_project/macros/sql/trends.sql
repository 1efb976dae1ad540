{# Four aggregates: the questions asked before a day and since, and the bad ones among each. #}
{% macro earlier_and_recent_counts(questions, since) -%}
    {%- for group, sign in [('earlier', '<'), ('recent', '>=')] %}
        {%- set is_member = questions ~ '.asked_at ' ~ sign ~ ' ' ~ since %}
        count(*) filter (where {{ is_member }}) as {{ group }}_count,
        count(*) filter (where {{ is_member }} and {{ questions }}.is_bad)
            as {{ group }}_bad_count{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
