with source as (
    select * from {{ source('dump', 'post_history') }}
)

select
    "Id" as post_history_id,
    "PostId" as post_id,
    "PostHistoryTypeId" as post_history_type_id,
    "RevisionGUID" as revision_guid,
    "UserId" as user_id,
    "UserDisplayName" as user_display_name,
    "CloseReasonId" as close_reason_id,
    "Comment" as comment,
    "Text" as text,
    "CreationDate" as created_at,
    "ContentLicense" as content_license
from source
