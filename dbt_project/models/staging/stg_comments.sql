with source as (
    select * from {{ source('dump', 'comments') }}
)

select
    "Id" as comment_id,
    "PostId" as post_id,
    "UserId" as user_id,
    "UserDisplayName" as user_display_name,
    "Score" as score,
    "Text" as text,
    "CreationDate" as created_at,
    "ContentLicense" as content_license
from source
