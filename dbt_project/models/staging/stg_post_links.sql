with source as (
    select * from {{ source('dump', 'post_links') }}
)

select
    "Id" as post_link_id,
    "PostId" as post_id,
    "RelatedPostId" as related_post_id,
    "LinkTypeId" as link_type_id,
    "CreationDate" as created_at
from source
