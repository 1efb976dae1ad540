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
),

moments as (
    select
        events.question_id,
        greatest(events.known_after, questions.asked_at) as moment,
        sum(events.score_change) as score_change,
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
            coalesce(sum(score_change) over so_far < 0, false)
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
