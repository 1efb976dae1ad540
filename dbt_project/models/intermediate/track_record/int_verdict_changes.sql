with votes as (
    select * from {{ ref('int_dated_votes') }}
),

closings as (
    select * from {{ ref('int_closings') }}
),

questions as (
    select
        question_id,
        asked_at,
        author_id,
        tags
    from {{ ref('int_question_text') }}
),

-- The API gives a score but not its votes, so a synced score counts from when it was seen.
observations as (
    select observed.*
    from {{ source('journal', 'journal_observations') }} as observed
    cross join {{ ref('int_dump_extent') }} as dump
    where coalesce(observed.as_of >= date_trunc('second', dump.last_question_at), true)
),

events as (
    select
        post_id as question_id,
        known_after,
        if(vote_type_id = 2, vote_count, -vote_count) as score_change
    from votes
    where vote_type_id in (2, 3) and post_type_id = 1
    union all by name
    select
        question_id,
        happened_at as known_after,
        post_history_id,
        is_closing
        and coalesce(close_reason != 'duplicate', duplicate_since > happened_at, true)
            as is_rejected
    from closings
    where happened_at is not null
    union all by name
    select
        question_id,
        duplicate_since as known_after,
        false as is_rejected
    from closings
    where duplicate_since > happened_at
    union all by name
    select
        question_id,
        as_of::timestamp as known_after,
        observation_id,
        is_deleted = 1 or coalesce(score < 0, false) as looked_bad
    from observations
),

moments as (
    select
        events.question_id,
        greatest(events.known_after, questions.asked_at) as moment,
        sum(events.score_change) as score_change,
        arg_max(events.looked_bad, events.observation_id) as looked_bad,
        arg_max(events.is_rejected, (events.known_after, events.post_history_id)) as is_rejected
    from events
    inner join questions on events.question_id = questions.question_id
    group by all
),

standings as (
    select
        question_id,
        moment,
        (
            coalesce(
                last_value(looked_bad ignore nulls) over so_far,
                sum(score_change) over so_far < 0,
                false
            )
            or coalesce(last_value(is_rejected ignore nulls) over so_far, false)
        )::integer as is_bad_so_far
    from moments
    window so_far as (partition by question_id order by moment rows unbounded preceding)
),

changes as (
    select
        question_id,
        moment as known_after,
        is_bad_so_far - lag(is_bad_so_far, 1, 0) over (partition by question_id order by moment)
            as bad_change
    from standings
    qualify bad_change != 0
)

select
    changes.*,
    questions.author_id,
    questions.tags
from changes
inner join questions on changes.question_id = questions.question_id
order by changes.question_id, changes.known_after
