{# Every value of these columns lies between the two ends, or is null. #}
{% test in_range(model, columns, low, high) %}
select * from {{ model }}
where
    {% for column in columns %}
        {{ column }} not between {{ low }} and {{ high }}{{ ' or' if not loop.last }}
    {% endfor %}
{% endtest %}
