{# Hands the run's results to the plugin, which publishes the working copy if they are whole. #}
{% macro finish_build(results) %}
    {% if execute %}
        {% set outcomes = [] %}
        {% for result in results %}
            {% do outcomes.append([result.node.unique_id, result.node.name, result.status, result.message]) %}
        {% endfor %}
        {% set ending = fromjson(
            scalar('use memory; select finish_build(' ~ text_literal(tojson(outcomes)) ~ ')')
        ) %}
        {% if ending.error %}{% do exceptions.raise_compiler_error(ending.error) %}{% endif %}
        {% if ending.warning %}{% do exceptions.warn(ending.warning) %}{% endif %}
    {% endif %}
{% endmacro %}
