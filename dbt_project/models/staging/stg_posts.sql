with source as (
    select * from {{ source('dump', 'posts') }}
)

select
    "Id" as post_id,
    "PostTypeId" as post_type_id,
    "ParentId" as parent_id,
    "AcceptedAnswerId" as accepted_answer_id,
    "OwnerUserId" as owner_user_id,
    "OwnerDisplayName" as owner_display_name,
    "LastEditorUserId" as last_editor_user_id,
    "LastEditorDisplayName" as last_editor_display_name,
    "Title" as title,
    "Body" as body,
    {{ tag_list('tags') }} as tags,
    "Score" as score,
    "ViewCount" as view_count,
    "AnswerCount" as answer_count,
    "CommentCount" as comment_count,
    "FavoriteCount" as favorite_count,
    "CreationDate" as created_at,
    "LastEditDate" as last_edited_at,
    "LastActivityDate" as last_active_at,
    "ClosedDate" as closed_at,
    "CloseReasonId" as close_reason_id,
    "DeletionDate" as deleted_at,
    "CommunityOwnedDate" as community_owned_at,
    "ContentLicense" as content_license
from source
