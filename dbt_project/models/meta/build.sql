with dump as (
    select distinct
        dump,
        site,
        is_synthetic,
        fingerprint
    from {{ ref('raw_dump') }}
)

select
    'running' as status,
    dump,
    coalesce({{ text_literal(var('site') | tojson) }}::json ->> '$', site) as site,
    is_synthetic,
    fingerprint as dump_fingerprint,
    getvariable('format_version')::integer as format_version,
    null::varchar as last_error,
    {{ setting_columns(except=['dump', 'site']) }}
from dump
