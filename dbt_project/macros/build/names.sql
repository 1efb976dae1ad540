{# A layer's schema has the layer's name, with no prefix. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}

{# Stored functions keep the names that they were written with. Leaving the database's name out
   lets them work in a renamed copy of the file. #}
{% macro ref() %}
    {{ return(builtins.ref(*varargs, **kwargs).include(database=false)) }}
{% endmacro %}
