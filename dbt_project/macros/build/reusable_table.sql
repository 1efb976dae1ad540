{# A table that is built again only when its fingerprint has changed, or with --full-refresh. #}
{% materialization reusable_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set table = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set fingerprint = fingerprint_of(model, compiled_code) %}

    {% if existing and not should_full_refresh() and stored_fingerprint(model) == fingerprint %}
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
            delete from meta.fingerprints where model = '{{ model.name }}';
            insert into meta.fingerprints
            select '{{ model.name }}', '{{ fingerprint }}', ({{ checksum_query(model) }});
        {% endcall %}
        {{ run_hooks(post_hooks) }}
        {% do persist_docs(table, model) %}
        {% do adapter.commit() %}
    {% endif %}

    {{ return({'relations': [table]}) }}
{% endmaterialization %}
