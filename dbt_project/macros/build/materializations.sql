{# dbt's own materializations send a dozen statements for each model, which takes longer than
   building most of a small site's tables. These send one, and leave users' models to dbt. #}
{% materialization view, adapter='duckdb' %}
    {% if not is_own(model) %}{{ return(dbt.materialization_view_duckdb()) }}{% endif %}
    {{ return(replace_relation('view')) }}
{% endmaterialization %}

{# dbt would refuse to run a user's Python model through a `table` of ours, so this has its own name. #}
{% materialization plain_table, adapter='duckdb' %}
    {% if not is_own(model) %}{{ return(dbt.materialization_table_duckdb()) }}{% endif %}
    {{ return(replace_relation('table')) }}
{% endmaterialization %}

{# A table that is built again only when its fingerprint has changed, or with --full-refresh. #}
{% materialization reusable_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set fingerprint = fingerprint_of(model) %}
    {% if load_cached_relation(this) and not should_full_refresh() and is_reusable(model, fingerprint) %}
        {% set table = this.incorporate(type='table') %}
        {% if config.persist_relation_docs() %}{% do adapter.execute(comments_on(table)) %}{% endif %}
        {% do store_raw_result('main', message='reused', code=none, rows_affected=none) %}
        {{ return({'relations': [table]}) }}
    {% endif %}
    {% if model.language == 'python' %}
        {% set scratch = make_intermediate_relation(this.incorporate(type='table')) %}
        {% do drop_relation_if_exists(load_cached_relation(scratch)) %}
        {% call statement('main', language='python') -%}
            {{- create_table_as(false, scratch, compiled_code, 'python') }}
        {%- endcall %}
    {% endif %}
    {% set record %}
        delete from intermediate.fingerprints where model = '{{ model.name }}';
        insert into intermediate.fingerprints
        select '{{ model.name }}', {{ fingerprint }}, count(*), {{ checksum_of(model) }} from {{ this }};
    {% endset %}
    {{ return(replace_relation('table', record)) }}
{% endmaterialization %}

{# One transaction swaps the relation and runs `afterwards`, so no kill can part them.
   A Python model has written its scratch table already. #}
{% macro replace_relation(type, afterwards='') %}
    {% set relation = this.incorporate(type=type) %}
    {% set existing = load_cached_relation(this) %}
    {% set scratch = make_intermediate_relation(relation) %}
    {% set is_python = model.language == 'python' %}
    {% call statement('swap' if is_python else 'main', auto_begin=false) %}
        begin;
        {% for hook in pre_hooks %}{{ render(hook.sql) }};{% endfor %}
        {% if type == 'view' %}
            {{ create_view_as(scratch, compiled_code) }}
        {% elif not is_python %}
            {{ create_table_as(false, scratch, compiled_code) }}
        {% endif %}
        {% if existing %}drop {{ existing.type }} {{ existing }};{% endif %}
        alter {{ type }} {{ scratch }} rename to {{ adapter.quote(relation.identifier) }};
        {{ comments_on(relation) if config.persist_relation_docs() }}
        {{ afterwards }}
        {% for hook in post_hooks %}{{ render(hook.sql) }};{% endfor %}
        commit;
    {% endcall %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}

{% macro comments_on(relation) %}
    {% set name = relation.render() %}
    comment on {{ relation.type }} {{ name }} is {{ text_literal(model.description) }};
    {% for column in model.columns.values() %}
        comment on column {{ name }}."{{ column.name }}" is {{ text_literal(column.description) }};
    {% endfor %}
{% endmacro %}
