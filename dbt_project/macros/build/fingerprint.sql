{# A digest of all that decides a model's rows: its code, its settings and its inputs. Empty for a
   user's model, whose inputs are not all known. #}
{% macro fingerprint_of(node) %}
    {% set parts = [scalar('select code_digest(' ~ text_literal(node.unique_id) ~ ')')] %}
    {% if not parts[0] %}{{ return('') }}{% endif %}
    {% for column in node.columns.values() %}
        {% do parts.append([column.name, column.data_type] | join(' ')) %}
    {% endfor %}
    {% for parent_id in node.depends_on.nodes | sort %}
        {% do parts.append(input_fingerprint(graph.nodes.get(parent_id) or graph.sources[parent_id])) %}
    {% endfor %}
    {{ return(local_md5(parts | join('\n'))) }}
{% endmacro %}

{# A table stands for its rows, so a step that gives the same rows again reruns nothing after it. #}
{% macro input_fingerprint(parent) %}
    {% if parent.source_name == 'dump' %}
        {{ return(scalar('select max(fingerprint) from raw.dump_tables')) }}
    {% elif parent.config.get('materialized') in ('view', 'table_function', 'ephemeral') %}
        {{ return(fingerprint_of(parent)) }}
    {% elif parent.config.get('materialized') == 'reusable_table' %}
        {{ return(scalar(
            'select max(checksum)::varchar from intermediate.fingerprints where model = '
            ~ text_literal(parent.name)
        ) or invocation_id) }}
    {% endif %}
    {{ return(scalar('select ' ~ checksum_of(parent) ~ '::varchar')) }}
{% endmacro %}

{# Whether the table was built from this fingerprint, and nobody has changed it since. Private
   tables are too large to read on every build, so only their rows are counted. #}
{% macro is_reusable(node, fingerprint) %}
    {{ return(fingerprint and scalar(
        'select count(*) from intermediate.fingerprints where model = ' ~ text_literal(node.name)
        ~ ' and fingerprint = ' ~ text_literal(fingerprint)
        ~ ' and row_count = (select count(*) from ' ~ node.relation_name ~ ')'
        ~ ('' if node.schema in ('intermediate', 'serving') else ' and checksum = ' ~ checksum_of(node))
    )) }}
{% endmacro %}

{% macro checksum_of(node) -%}
    (select coalesce(sum(hash(stored)), 0) from {{ node.relation_name }} as stored)
{%- endmacro %}

{% macro scalar(query) %}
    {{ return(adapter.execute(query, fetch=true)[1][0][0]) }}
{% endmacro %}
