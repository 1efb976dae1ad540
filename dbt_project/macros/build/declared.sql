{# The columns of a model's YAML, for the models that are generated from them. #}
{% macro declared_columns(name) %}
    {{ return(graph.nodes['model.askgrade.' ~ name].columns.values() | list if execute else []) }}
{% endmacro %}

{# Every setting as a typed column. A setting is a column of meta.build that is also a var. #}
{% macro setting_columns(except) %}
    {%- for column in declared_columns('build') if var.has_var(column.name) and column.name not in except %}
        cast({{ text_literal(var(column.name) | tojson) }}::json ->> '$' as {{ column.data_type }})
            as {{ column.name }}{{ ',' if not loop.last }}
    {%- endfor %}
{% endmacro %}

{% macro metric_rows() %}
    {%- for column in declared_columns('question_metrics') if column.config.meta.metric_set %}
        (
            {{ loop.index }},
            {{ text_literal(column.name) }},
            {{ text_literal(column.config.meta.metric_set) }},
            {{ text_literal(column.config.meta.label) }},
            {{ text_literal(column.description) }}
        ){{ ',' if not loop.last }}
    {%- endfor %}
{% endmacro %}
