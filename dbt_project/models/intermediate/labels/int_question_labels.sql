with posts as not materialized (
    select * from {{ ref('int_posts') }}
),

history as (
    select * from {{ ref('stg_post_history') }}
),

closings as (
    select * from {{ ref('int_closings') }}
),

links as (
    select * from {{ ref('stg_post_links') }}
),

dump as (
    select * from {{ ref('int_dump_extent') }}
),

last_closings as (
    select
        question_id,
        arg_max_null(
            if(duplicate_since is null, close_reason, 'duplicate'), (happened_at, post_history_id)
        ) as close_reason,
        max(happened_at) as happened_at
    from closings
    where is_closing
    group by question_id
),

-- Old dumps have one type for both directions, and the comment tells which.
migrations as (
    select
        post_id,
        max(created_at) as migrated_at
    from history
    where post_history_type_id = 35 or (post_history_type_id = 17 and comment like 'to %')
    group by post_id
),

-- The site's bots have negative ids. They rewrite links and markup in bulk, which is no edit.
body_revisions as (
    select
        post_id,
        bool_or(post_history_type_id = 2) as has_first_revision,
        bool_or(post_history_type_id in (5, 8) and coalesce(user_id, 0) >= 0) as has_edit
    from history
    where post_history_type_id in (2, 5, 8)
    group by post_id
),

facts as (
    select
        posts.post_id as question_id,
        posts.created_at as asked_at,
        posts.owner_user_id as author_id,
        posts.score,
        posts.view_count,
        posts.closed_at,
        posts.deleted_at,
        coalesce(posts.checked_as_of, dump.last_post_at) as known_until,
        posts.accepted_answer_id is not null as has_accepted_answer,
        case
            when posts.closed_at is null then null
            -- A migration follows its closing at once. One long before was turned back.
            when
                coalesce(posts.migrated_at, migrations.migrated_at)
                > last_closings.happened_at - interval 1 minute
                then 'migrated'
            else last_closings.close_reason
        end as close_reason,
        -- Until February 2013, a closing as a duplicate put a notice in the body.
        exists (select 1 from links)
        or (posts.closed_at < '2013-02-01' and posts.body is not null) as would_show_a_duplicate,
        coalesce(body_revisions.has_edit, false)
        -- With no history, even a bot's last edit may hide a person's before it.
        or (
            body_revisions.has_first_revision is not true and posts.last_edited_at is not null
        ) as is_edited
    from posts
    cross join dump
    left join last_closings on posts.post_id = last_closings.question_id
    left join migrations on posts.post_id = migrations.post_id
    left join body_revisions on posts.post_id = body_revisions.post_id
    where posts.post_type_id = 1
),

verdicts as (
    select
        * exclude (would_show_a_duplicate),
        coalesce(close_reason = 'duplicate', false) as is_duplicate,
        closed_at is not null and close_reason is null and not would_show_a_duplicate
            as may_be_duplicate,
        {{ is_rejected('is_duplicate') }} as is_rejected
    from facts
)

select
    * exclude (known_until),
    {{ is_bad('is_duplicate') }} as is_bad,
    case
        when not is_edited then {{ class_of(setting('very_good_score')) }}
    end as quality_class,
    {{ is_settled('known_until') }} as is_settled
from verdicts
