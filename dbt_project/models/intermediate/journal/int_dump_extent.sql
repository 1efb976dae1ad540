with posts as (
    select * from {{ source('dump', 'posts') }}
)

select
    max("CreationDate") as last_post_at,
    max("CreationDate") filter (where "PostTypeId" = 1) as last_question_at,
    count(*) = 0 or count("Body") > 0 as keeps_bodies,
    count(*) = 0 or count("Tags") > 0 as keeps_tags,
    count(*) = 0 or (select count(*) from {{ source('dump', 'users') }}) > 0 as keeps_join_dates
from posts
