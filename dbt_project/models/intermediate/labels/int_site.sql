{{ config(materialized='view') }}

{% set network_hosts = '(stack(exchange|overflow|apps)|serverfault|superuser|askubuntu)[.]com'
    ~ '|mathoverflow[.]net' %}

with dump as (
    select distinct
        dump,
        coalesce({{ setting('site') }}, site) as site,
        -- A folder may be named like a host, such as asp.net. A site that the user set is trusted.
        coalesce(
            regexp_full_match({{ setting('site') }}, '([a-z0-9-]+\.)+[a-z]{2,3}'),
            regexp_full_match(site, '([a-z0-9-]+\.)*({{ network_hosts }})')
        ) as is_host,
        is_synthetic,
        fingerprint as dump_fingerprint
    from {{ source('dump', 'dump_tables') }}
)

select
    dump.* exclude (dump.is_host),
    journal.*,
    case
        when dump.is_host and not dump.is_synthetic then 'https://' || dump.site
    end as site_url
from dump
cross join {{ source('journal', 'journal_site') }} as journal
