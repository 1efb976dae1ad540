with dump as (
    select distinct
        dump,
        coalesce({{ text_literal(var('site') | tojson) }}::json ->> '$', site) as site,
        is_synthetic,
        fingerprint
    from {{ ref('raw_dump') }}
)

select
    'running' as status,
    dump,
    site,
    case
        when regexp_full_match(site, '([a-z0-9-]+\.)+[a-z]{2,3}') and not is_synthetic
            then 'https://' || site
    end as site_url,
    is_synthetic,
    fingerprint as dump_fingerprint,
    getvariable('format_version')::integer as format_version,
    null::varchar as last_error,
    {{ setting_columns(except=['dump', 'site']) }}
from dump
