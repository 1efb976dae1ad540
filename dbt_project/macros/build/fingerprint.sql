{# A digest of all that decides a model's rows: its code, the library, the macros and its inputs. #}
{% macro fingerprint_of(node, code) %}
    {% set parts = [code, node.description, scalar("select getvariable('code_digest')")] %}
    {% for column in node.columns.values() %}
        {% do parts.append([column.name, column.data_type, column.description] | join(' ')) %}
    {% endfor %}
    {% for parent_id in node.depends_on.nodes | sort %}
        {% do parts.append(input_fingerprint(graph.nodes.get(parent_id) or graph.sources[parent_id], code)) %}
    {% endfor %}
    {{ return(local_md5(parts | join('\n'))) }}
{% endmacro %}

{% macro input_fingerprint(parent, code) %}
    {% set materialized = parent.config.get('materialized') %}
    {% if materialized == 'reusable_table' %}
        {{ return(stored_fingerprint(parent, is_checked=parent.unique_id in selected_resources) or invocation_id) }}
    {% elif materialized in ('view', 'table_function', 'ephemeral') %}
        {{ return(fingerprint_of(parent, parent.raw_code)) }}
    {% elif parent.name == 'build' %}
        {# Only the columns that the code names, so that one setting reruns only what reads it. #}
        {% set words = modules.re.findall('\w+', code) %}
        {% set named = parent.columns | select('in', words) | list %}
        {{ return(scalar('select row(1, ' ~ (named | join(', ') or '1') ~ ')::varchar from meta.build')) }}
    {% endif %}
    {{ return(scalar('select sum(hash(parent_row))::varchar from ' ~ parent.relation_name ~ ' as parent_row')) }}
{% endmacro %}

{# None when the table has no fingerprint, or when someone has changed its rows since. #}
{% macro stored_fingerprint(node, is_checked=false) %}
    {{ return(scalar(
        "select max(fingerprint) from meta.fingerprints where model = '" ~ node.name ~ "'"
        ~ ('' if is_checked else ' and checksum = (' ~ checksum_query(node) ~ ')')
    )) }}
{% endmacro %}

{# The layers before marts are too large to read on every build, so only their rows are counted. #}
{% macro checksum_query(node) -%}
    select {{ 'coalesce(sum(hash(stored)), 0)' if node.schema in ('marts', 'studies') else 'count(*)' }}
    from {{ node.relation_name }} as stored
{%- endmacro %}

{% macro scalar(query) %}
    {{ return(adapter.execute(query, fetch=true)[1][0][0]) }}
{% endmacro %}
