{{ config(materialized='view') }}

{% set facts = [
    'score', 'view_count', 'accepted_answer_id', 'last_edited_at', 'closed_at', 'close_reason_id',
    'deleted_at',
] %}

with posts as not materialized (
    select * from {{ ref('stg_posts') }}
),

synced as not materialized (
    select * from {{ ref('int_journal_posts') }}
),

newer as (
    select * from synced
    where is_newer_than_dump
),

earlier as (
    select * from synced
    where has_the_earlier_text
)

select
    posts.post_id,
    posts.post_type_id,
    posts.created_at,
    posts.owner_user_id,
    {% for name in ['title', 'body', 'tags'] %}
        coalesce(earlier.{{ name }}, posts.{{ name }}) as {{ name }},
    {% endfor %}
    earlier.body is not null and earlier.is_markdown as is_markdown,
    earlier.body is not null and earlier.is_as_asked as is_as_asked,
    -- Of a question that was gone by the first look, the journal knows only that.
    {% for name in facts %}
        case
            when newer.score is not null or newer.{{ name }} is not null then newer.{{ name }}
            else posts.{{ name }}
        end as {{ name }},
    {% endfor %}
    newer.migrated_at,
    newer.checked_as_of,
    null::timestamp as joined_at
from posts
left join newer on posts.post_id = newer.post_id
left join earlier on posts.post_id = earlier.post_id
union all by name
select synced.* exclude (has_the_earlier_text, is_newer_than_dump, original_ids) -- noqa: RF02
from synced
anti join posts on synced.post_id = posts.post_id
