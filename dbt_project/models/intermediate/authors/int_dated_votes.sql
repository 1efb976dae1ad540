with votes as (
    select * from {{ ref('stg_votes') }}
),

posts as (
    select * from {{ ref('stg_posts') }}
)

select
    votes.post_id,
    posts.post_type_id,
    votes.vote_type_id,
    case when votes.vote_type_id = 8 then votes.user_id else posts.owner_user_id end as author_id,
    -- A vote has no time of day, so it is known only once its day is over. Nor is it known before
    -- its post exists, which keeps a migrated question's older votes out of its own metrics.
    greatest(
        votes.voted_on + interval 1 day - interval 1 microsecond, posts.created_at
    ) as known_after,
    count(*) as vote_count
from votes
left join posts on votes.post_id = posts.post_id
where votes.voted_on is not null
group by all
