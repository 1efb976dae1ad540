with dump_users as (
    select * from {{ ref('stg_users') }}
    where created_at is not null
),

posts as (
    select * from {{ ref('int_posts') }}
    -- A tag wiki passes to whoever rewrites it, so its date says nothing about its owner.
    where post_type_id in (1, 2) and owner_user_id is not null
),

users as (
    select
        user_id,
        created_at
    from dump_users
    union all
    select
        posts.owner_user_id as user_id,
        min(posts.joined_at) as created_at
    from posts
    anti join dump_users on posts.owner_user_id = dump_users.user_id
    where posts.joined_at is not null
    group by posts.owner_user_id
),

-- Merged accounts keep the older date and the newer id, so ids are not quite in order of age.
by_date as (
    select
        user_id as author_id,
        created_at as known_after,
        row_number() over (order by created_at, user_id) as account_number,
        false as is_by_id
    from users
),

by_id as (
    select
        owner_user_id as author_id,
        min(created_at) as known_after,
        owner_user_id as account_number,
        true as is_by_id
    from posts
    where not exists (select 1 from users)
    group by owner_user_id
)

select * from by_date
union all
select * from by_id
order by author_id
