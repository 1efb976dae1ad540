with questions as (
    select
        question_id,
        author_id,
        asked_at,
        tags
    from query_table(src)
),

timeline as (
    select * from {{ ref('int_author_timeline') }}
    where author_id in (select questions.author_id from questions)
),

tag_badges as (
    select * from {{ ref('int_tag_badges') }}
),

covered_tags as (
    select
        questions.question_id,
        count(*) as tag_count
    from questions
    inner join tag_badges
        on
            questions.author_id = tag_badges.author_id
            and questions.asked_at > tag_badges.known_after
            and list_contains(questions.tags, tag_badges.tag)
    group by all
),

known as (
    select
        questions.question_id,
        questions.author_id,
        timeline.* exclude (timeline.author_id, timeline.known_after),
        covered_tags.tag_count / len(questions.tags) as badges_tags_coverage
    from questions
    asof left join timeline
        on questions.author_id = timeline.author_id and questions.asked_at > timeline.known_after
    left join covered_tags on questions.question_id = covered_tags.question_id
)

select
    question_id,
    -- A missing owner is an account that was deleted later: its record is unknown, not empty.
    coalesce(
        columns(* exclude (question_id, author_id)), case when author_id is not null then 0 end
    )
from known
