with synced as (
    select * from query_table(src)
),

spellings as (
    select * from {{ ref('api_close_reasons') }}
),

dump as (
    select * from {{ ref('int_dump_extent') }}
)

select
    synced.* replace (
        {{ tag_list('synced.tags') }} as tags,
        synced.original_ids::json::bigint[] as original_ids,
        synced.is_markdown = 1 as is_markdown,
        synced.is_as_asked = 1 as is_as_asked,
        synced.is_flagged = 1 as is_flagged
    ),
    -- Originals show a duplicate in any language. 0 is a reason that we have no name for.
    case
        when synced.original_ids is not null then 101
        when synced.closed_reason is not null then coalesce(spellings.close_reason_id, 0)
    end as close_reason_id,
    -- A look that saw the dump's last question is at least as new as the dump.
    coalesce(
        synced.checked_as_of >= date_trunc('second', dump.last_question_at),
        synced.checked_as_of is not null
    ) as is_newer_than_dump
from synced
cross join dump
left join spellings on lower(synced.closed_reason) = spellings.spelling
