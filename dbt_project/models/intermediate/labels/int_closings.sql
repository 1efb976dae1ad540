with questions as not materialized (
    select * from {{ ref('int_posts') }}
    where post_type_id = 1
),

history as (
    select * from {{ ref('stg_post_history') }}
),

links as (
    select * from {{ ref('stg_post_links') }}
),

close_reasons as (
    select * from {{ ref('close_reasons') }}
),

recorded as (
    select
        post_id as question_id,
        post_history_id,
        created_at as happened_at,
        post_history_type_id = 10 as is_closing,
        coalesce(close_reason_id, try_cast(comment as bigint)) as close_reason_id
    from history
    where post_history_type_id in (10, 11)
),

-- Without a closing in the history, the post's own columns are all that is known.
unrecorded as (
    select
        questions.post_id as question_id,
        questions.closed_at as happened_at,
        true as is_closing,
        questions.close_reason_id
    from questions
    anti join recorded
        on
            questions.post_id = recorded.question_id
            and recorded.is_closing
            -- A synced question may have been closed again since the dump's history ended.
            and (
                questions.checked_as_of is null
                or recorded.happened_at > questions.closed_at - interval 1 minute
            )
    where questions.closed_at is not null
),

closings as (
    select * from recorded
    union all by name
    select * from unrecorded
),

-- A banner is added by the closing itself, so it has no time of its own.
duplicate_signs as (
    select
        post_id as question_id,
        coalesce(created_at, '-infinity') as shown_at
    from links
    where link_type_id = 3
    union all
    select
        post_id as question_id,
        '-infinity'::timestamp as shown_at
    from questions
    where closed_at is not null and regexp_matches(body, {{ closing_notice() }})
),

first_signs as (
    select
        question_id,
        min(shown_at) as shown_at
    from duplicate_signs
    group by question_id
)

select
    closings.question_id,
    closings.post_history_id,
    closings.happened_at,
    closings.is_closing,
    case
        when closings.is_closing and closings.close_reason_id is not null
            then coalesce(close_reasons.close_reason, 'other')
    end as close_reason,
    case
        when
            closings.is_closing
            and closings.close_reason_id is null
            and first_signs.shown_at is not null
            then greatest(closings.happened_at, first_signs.shown_at)
    end as duplicate_since
from closings
semi join questions on closings.question_id = questions.post_id
left join close_reasons on closings.close_reason_id = close_reasons.close_reason_id
left join first_signs on closings.question_id = first_signs.question_id
