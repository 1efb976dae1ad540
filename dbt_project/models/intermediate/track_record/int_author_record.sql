with posts as (
    select * from {{ ref('int_posts') }}
    where post_type_id in (1, 2)
),

accounts as (
    select * from {{ ref('int_accounts') }}
),

changes as (
    select * from {{ ref('int_verdict_changes') }}
),

events as (
    select
        owner_user_id as author_id,
        created_at as known_after,
        (post_type_id = 1)::integer as asked,
        (post_type_id = 2)::integer as answered
    from posts
    union all by name
    select
        author_id,
        known_after,
        account_number
    from accounts
    union all by name
    select
        author_id,
        known_after,
        bad_change as bad
    from changes
)

select
    author_id,
    known_after,
    min(known_after) over so_far as first_seen_at,
    max(max(account_number)) over so_far as account_number,
    max(if(sum(asked) > 0, known_after, null)) over so_far as last_asked_at,
    coalesce(sum(sum(asked)) over so_far, 0)::integer as asked,
    coalesce(sum(sum(answered)) over so_far, 0)::integer as answered,
    coalesce(sum(sum(bad)) over so_far, 0)::integer as bad
from events
where author_id is not null and known_after is not null
group by author_id, known_after
window so_far as (partition by author_id order by known_after rows unbounded preceding)
order by author_id, known_after
