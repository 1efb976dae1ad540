{# What the plugin knows of this run: `settings` as SQL literals, the names of those that were
   `given`, and the `code_digests` of askgrade's own models. dbt takes milliseconds to fetch any
   result, so the answer is kept in `graph`, which all the nodes of a run share. #}
{% macro build_facts() %}
    {% if invocation_id not in graph %}
        {% do graph.update({invocation_id: fromjson(scalar('select build_facts()'))}) %}
    {% endif %}
    {{ return(graph[invocation_id]) }}
{% endmacro %}

{% macro is_own(node) %}
    {{ return(node.unique_id in build_facts().code_digests) }}
{% endmacro %}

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

{% macro scalar(query) %}
    {{ return(adapter.execute(query, fetch=true)[1][0][0]) }}
{% endmacro %}
