{# The columns identify a row. Null counts as a value in a key of several columns. #}
{% test unique_key(model, columns) %}
select {{ columns | join(', ') }}
from {{ model }}
group by all
having count(*) > 1 or ({{ columns | join(' is null and ') }} is null)
{% endtest %}
