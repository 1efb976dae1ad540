{# Copies the stored functions that a model depends on into `serving`, to read that schema's tables.
   Each intermediate.int_NAME that they read must have a copy named serving.NAME. #}
{% macro serve_functions(node) %}
    {% for parent in node.depends_on.nodes | sort if execute %}
        {% set function = graph.nodes[parent] %}
        {% if function.config.materialized == 'table_function' %}
            {{ serve_functions(function) }}
            create or replace function serving.{{ function.name }}({{ function.config.parameters }})
            as table {{ scalar(
                "select macro_definition from duckdb_functions() where schema_name = 'intermediate'"
                ~ ' and function_name = ' ~ text_literal(function.name)
            ) | replace('intermediate.int_', 'serving.') | replace('intermediate.', 'serving.') }};
        {% endif %}
    {% endfor %}
{% endmacro %}
