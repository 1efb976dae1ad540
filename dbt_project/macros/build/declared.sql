{# The columns of a model's YAML, for the models that are generated from them. #}
{% macro declared_columns(name) %}
    {{ return(graph.nodes['model.askgrade.' ~ name].columns.values() | list if execute else []) }}
{% endmacro %}

{# A setting's value as a typed literal. The tag is how reuse learns that the model reads it. #}
{% macro setting(name) -%}
    {%- do config(tags=['setting.' ~ name]) -%}
    {%- if execute and name not in build_facts().settings -%}
        {%- do exceptions.raise_compiler_error('There is no setting named ' ~ name ~ '.') -%}
    {%- endif -%}
    {{- build_facts().settings[name] if execute else 'null' -}}
{%- endmacro %}

{# Whether the user chose a setting: it was given, or the project's default is not the paper's. #}
{% macro setting_is_chosen(name) -%}
    {%- set is_given = execute and name in build_facts().given -%}
    ({{ 'true' if is_given else 'false' }} or {{ setting(name) }} <> {{ paper_value(name) }})
{%- endmacro %}

{# Every setting as a column. A setting is a column of meta.build that is also a var. #}
{% macro setting_columns(except) %}
    {%- for column in declared_columns('build') if var.has_var(column.name) and column.name not in except %}
        {{ setting(column.name) }} as {{ column.name }}{{ ',' if not loop.last }}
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

{% macro metric_names() %}
    {% set metrics = declared_columns('question_metrics') | selectattr('config.meta.metric_set') %}
    {{ return(metrics | map(attribute='name') | list) }}
{% endmacro %}
