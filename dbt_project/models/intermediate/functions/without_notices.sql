-- depends_on: {{ ref('build') }}
select
    * replace (
        regexp_replace(title, ' \[(closed|on hold|duplicate|migrated)\]$', '') as title,
        if(is_markdown, body, regexp_replace(body, {{ closing_notice() }}, '')) as body
    )
from query_table(src)
