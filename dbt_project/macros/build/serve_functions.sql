{# Copies the stored functions that a model depends on into `serving`, to read that schema's tables.
   Each intermediate.int_NAME that they read must have a counterpart named serving.NAME. #}
{% macro serve_functions(node) %}
    {% if execute %}
        {% set definitions = fromjson(scalar(
            'select json_group_object(function_name, macro_definition) from duckdb_functions()'
            ~ " where schema_name = 'intermediate'"
        )) %}
        {% for function in functions_called_by(node) | unique(attribute='name') %}
            create or replace function serving.{{ function.name }}({{ function.config.parameters }})
            as table {{
                definitions[function.name]
                | replace('intermediate.int_', 'serving.') | replace('intermediate.', 'serving.')
            }};
        {% endfor %}
    {% endif %}
{% endmacro %}

{# A function comes after those that it calls. #}
{% macro functions_called_by(node) %}
    {% set functions = [] %}
    {% for parent_id in node.depends_on.nodes | sort %}
        {% set parent = graph.nodes[parent_id] %}
        {% if parent.config.materialized == 'table_function' %}
            {% do functions.extend(functions_called_by(parent) + [parent]) %}
        {% endif %}
    {% endfor %}
    {{ return(functions) }}
{% endmacro %}
