with synced as (
    select * from {{ ref('journal_facts') }}('{{ source("journal", "journal") }}')
    where checked_as_of is not null
),

bodies as (
    select * from {{ source('journal', 'journal_bodies') }}
),

dump as (
    select * from {{ ref('int_dump_extent') }}
)

select
    synced.question_id as post_id,
    1::bigint as post_type_id,
    synced.asked_at::timestamp as created_at,
    synced.author_id as owner_user_id,
    case when dump.keeps_join_dates then synced.joined_at::timestamp end as joined_at,
    synced.title,
    case when dump.keeps_bodies then bodies.body end as body,
    case when dump.keeps_tags then synced.tags end as tags,
    synced.is_markdown,
    synced.is_as_asked and dump.keeps_bodies as is_as_asked,
    synced.title is not null
    and (synced.is_as_asked or synced.first_seen_as_of < dump.last_question_at)
        as has_the_earlier_text,
    synced.is_newer_than_dump,
    synced.checked_as_of::timestamp as checked_as_of,
    synced.score,
    synced.view_count,
    synced.accepted_answer_id,
    synced.last_edited_at::timestamp as last_edited_at,
    synced.closed_at::timestamp as closed_at,
    synced.close_reason_id,
    synced.original_ids,
    synced.migrated_at::timestamp as migrated_at,
    synced.deleted_at::timestamp as deleted_at
from synced
cross join dump
left join bodies on synced.question_id = bodies.question_id
