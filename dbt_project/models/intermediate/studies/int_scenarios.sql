with questions as not materialized (
    select * from {{ ref('int_questions') }}
    where has_text
),

switches (is_on) as (
    values (false), (true)
),

placed as (
    select
        switches.is_on as takes_unsettled,
        questions.is_bad,
        row_number() over (
            partition by switches.is_on order by questions.asked_at desc, questions.question_id desc
        ) as recency,
        {{ is_in_newest_fifth('recency', 'count(*) over (partition by switches.is_on)') }}
            as is_newest
    from questions
    inner join switches on questions.is_settled or switches.is_on
),

counts as (
    select
        switches.is_on as takes_unsettled,
        count(*) filter (where not placed.is_newest and placed.is_bad) as older_bad,
        count(*) filter (where not placed.is_newest and not placed.is_bad) as older_good,
        count(*) filter (where placed.is_newest and placed.is_bad) as newest_bad,
        count(*) filter (where placed.is_newest and not placed.is_bad) as newest_good,
        least(newest_bad, newest_good) as newest_each
    from switches
    left join placed on switches.is_on = placed.takes_unsettled
    group by switches.is_on
)

select
    counts.* exclude (counts.newest_each),
    switches.is_on as frees_settings,
    not counts.takes_unsettled and not switches.is_on as is_built
from counts
cross join switches
inner join counts as built on not built.takes_unsettled
-- Young questions are seldom closed yet, so taking them in can empty a test set of bad questions.
where
    (counts.newest_each > 0 or built.newest_each = 0)
    and (
        counts.newest_each >= {{ fewest_measured() }} or built.newest_each < {{ fewest_measured() }}
    )
