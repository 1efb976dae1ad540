{# A SQL expression for the digest of all that decides a model's rows: its code, its settings and
   its inputs. It is null for a user's model, whose inputs are not all known. #}
{% macro fingerprint_of(node) %}
    {% if not is_own(node) %}{{ return('null') }}{% endif %}
    {% set code, inputs = {}, {} %}
    {% do collect_inputs(node, code, inputs) %}
    {% set parts = [text_literal(local_md5(code | dictsort | string))] %}
    {% do parts.extend(inputs | dictsort | map('last')) %}
    {{ return("md5(concat_ws(' ', " ~ parts | join(', ') ~ '))') }}
{% endmacro %}

{# Looks through views and functions, which stand for their code. A table stands for its rows, so a
   step that gives the same rows again reruns nothing after it. #}
{% macro collect_inputs(node, code, inputs) %}
    {% do code.update({node.unique_id: build_facts().code_digests[node.unique_id]}) %}
    {% for parent_id in node.depends_on.nodes if parent_id not in code and parent_id not in inputs %}
        {% set parent = graph.nodes.get(parent_id) or graph.sources[parent_id] %}
        {% if parent.config.get('materialized') in ('view', 'table_function', 'ephemeral') %}
            {% do collect_inputs(parent, code, inputs) %}
        {% elif parent.source_name == 'dump' %}
            {% do inputs.update({'dump': '(select max(fingerprint) from raw.dump_tables)'}) %}
        {% elif parent.config.get('materialized') == 'reusable_table' %}
            {% do inputs.update({parent_id: stored_checksum_of(parent)}) %}
        {% else %}
            {% do inputs.update({parent_id: checksum_of(parent)}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{# Whether the table was built from this fingerprint, and nobody has changed it since. Private
   tables are too large to read on every build, so only their rows are counted. #}
{% macro is_reusable(node, fingerprint) %}
    {{ return(scalar(
        'select count(*) from intermediate.fingerprints where model = ' ~ text_literal(node.name)
        ~ ' and fingerprint = ' ~ fingerprint
        ~ ' and row_count = (select count(*) from ' ~ node.relation_name ~ ')'
        ~ ('' if node.schema in ('intermediate', 'serving') else ' and checksum = ' ~ checksum_of(node))
    )) }}
{% endmacro %}

{% macro checksum_of(node) -%}
    (select coalesce(sum(hash(stored)), 0) from {{ node.relation_name }} as stored)
{%- endmacro %}

{# Where none is stored, this gives a value that matches nothing. #}
{% macro stored_checksum_of(node) -%}
    (
        select coalesce(max(checksum)::varchar, '{{ invocation_id }}')
        from intermediate.fingerprints where model = '{{ node.name }}'
    )
{%- endmacro %}
