{# Keeps meta.build.status true. The model `build` sets it to running, after the load has succeeded
   and before any other table changes; so a kill leaves it running, and a failed load leaves it
   as it was. #}

{% macro changes_tables() %}
    {{ return(execute and flags.WHICH in ('build', 'run', 'seed', 'retry')) }}
{% endmacro %}

{% macro open_build() %}
    {% if changes_tables() %}
        {% set loads = 'model.askgrade.build' in selected_resources %}
        {% if not loads %}{{ refuse_new_settings() }}{% endif %}
        create schema if not exists meta;
        create table if not exists meta.build as
        select
            'failed' as status,
            null::varchar as dump,
            getvariable('format_version')::integer as format_version,
            null::varchar as last_error;
        {% do adapter.cache_added(api.Relation.create(target.database, 'meta', 'build', 'table')) %}
        create table if not exists meta.fingerprints (
            model varchar, fingerprint varchar, checksum hugeint
        );
        comment on table meta.fingerprints is 'What each reusable table was built from.';
        comment on column meta.fingerprints.model is 'The table.';
        comment on column meta.fingerprints.fingerprint is 'A digest of its code and inputs.';
        comment on column meta.fingerprints.checksum is 'Tells whether its rows have changed since.';
        {% if not loads %}
            update meta.build set status = 'running';
        {% endif %}
    {% endif %}
{% endmacro %}

{# Models read their settings from meta.build, so a selection without it would ignore them. #}
{% macro refuse_new_settings() %}
    {% set build = graph.nodes['model.askgrade.build'] %}
    {% set stored = adapter.get_relation(build.database, build.schema, build.alias) %}
    {% set record = fromjson(run_query('select to_json(build) from meta.build')[0][0]) if stored else {} %}
    {% for name, value in invocation_args_dict.get('vars', {}).items() %}
        {% if name in build.columns and name not in ('memory_limit', 'dask_scheduler')
            and value is not none and record.get(name) != value %}
            {% do exceptions.raise_compiler_error(
                'The setting ' ~ name ~ ' differs from the one in meta.build, which this selection '
                ~ 'leaves out. Run dbt build without --select: unchanged steps are reused.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{# A message that was written for the user, or else all that dbt has to say. #}
{% macro cause_of(failure) %}
    {% set _, found, message = (failure.message or '').rpartition('AskgradeError: ') %}
    {{ return((message if found else failure.node.name ~ ': ' ~ message).split() | join(' ')) }}
{% endmacro %}

{% macro close_build(results) %}
    {% if changes_tables() %}
        {% set failures = results | selectattr('status', 'in', ['error', 'fail']) | list %}
        {% set built = results | selectattr('status', 'eq', 'success')
            | map(attribute='node.unique_id') | list %}
        {% set missing = graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed'])
            | rejectattr('config.materialized', 'eq', 'ephemeral')
            | rejectattr('unique_id', 'in', built) | list %}
        {% set load_failed = 'model.askgrade.build' in selected_resources
            and 'model.askgrade.build' not in built %}
        {% if results | rejectattr('status', 'eq', 'skipped') | rejectattr('node.resource_type', 'eq', 'operation') | list %}
            update meta.build set
                {% if not load_failed %}
                    status = '{{ "failed" if failures else "partial" if missing else "complete" }}',
                {% endif %}
                last_error = {{ text_literal(cause_of(failures[0])) if failures else 'null' }};
        {% endif %}
    {% endif %}
{% endmacro %}
