with source as (
    select * from {{ source('dump', 'badges') }}
)

select
    "Id" as badge_id,
    "UserId" as user_id,
    "Name" as badge_name,
    "Class" as badge_class,
    "TagBased" as is_tag_based,
    "Date" as awarded_at
from source
