select
    * replace (
        regexp_replace(title, ' \[(closed|on hold|duplicate|migrated)\]$', '') as title,
        case
            when is_markdown then regexp_replace(body, {{ closing_notice_in_markdown() }}, '')
            else regexp_replace(body, {{ closing_notice() }}, '')
        end as body
    )
from query_table(src)
