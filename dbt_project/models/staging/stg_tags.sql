with source as (
    select * from {{ source('dump', 'tags') }}
)

select
    "Id" as tag_id,
    "TagName" as tag,
    "Count" as question_count,
    "ExcerptPostId" as excerpt_post_id,
    "WikiPostId" as wiki_post_id,
    "IsModeratorOnly" as is_moderator_only,
    "IsRequired" as is_required
from source
