{# A table that is built again only when its fingerprint has changed, or with --full-refresh. #}
{% materialization reusable_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set table = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set fingerprint = fingerprint_of(model) %}

    {% if existing and not should_full_refresh() and is_reusable(model, fingerprint) %}
        {% call statement('begin') %}select 1{% endcall %}
        {% call noop_statement('main', 'reused') %}{{ compiled_code }}{% endcall %}
    {% else %}
        {{ run_hooks(pre_hooks) }}
        {% set scratch = make_intermediate_relation(table) %}
        {% do drop_relation_if_exists(load_cached_relation(scratch)) %}
        {% call statement('main', language=model.language) -%}
            {{- create_table_as(false, scratch, compiled_code, model.language) }}
        {%- endcall %}

        {# One transaction swaps the table and its fingerprint, so no kill can part them. #}
        {% call statement('swap') %}
            {% if existing %}drop {{ existing.type }} {{ existing }};{% endif %}
            alter table {{ scratch }} rename to {{ adapter.quote(table.identifier) }};
            delete from intermediate.fingerprints where model = '{{ model.name }}';
            insert into intermediate.fingerprints
            select '{{ model.name }}', '{{ fingerprint }}', count(*), {{ checksum_of(model) }}
            from {{ table }};
        {% endcall %}
        {{ run_hooks(post_hooks) }}
    {% endif %}
    {% do persist_docs(table, model) %}
    {% do adapter.commit() %}

    {{ return({'relations': [table]}) }}
{% endmaterialization %}
