{# A layer's schema has the layer's name, with no prefix. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}

{# Views and functions keep the names that they were written with. Leaving the database's name out
   lets them work in the file under any name. #}
{% macro ref() %}
    {% do wait_for_askgrade() %}
    {{ return(builtins.ref(*varargs, **kwargs).include(database=false)) }}
{% endmacro %}

{% macro source(source_name, table_name) %}
    {% do wait_for_askgrade() %}
    {{ return(builtins.source(source_name, table_name).include(database=false)) }}
{% endmacro %}

{# dbt skips whatever follows a failed test. A test that a user wrote as a SQL file therefore runs
   after askgrade's last model, where it can hold none of them back. #}
{% macro wait_for_askgrade() %}
    {% if model.resource_type == 'test' and not model.test_metadata %}
        {% do builtins.ref('build') %}
    {% endif %}
{% endmacro %}
