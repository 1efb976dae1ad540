with questions as (
    select
        question_id,
        author_id,
        asked_at,
        tags,
        {{ is_record_whole() }} as is_record_whole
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
        -- A missing owner is an account that was deleted later: its record is unknown, not empty.
        questions.author_id is not null and questions.is_record_whole as is_known,
        timeline.* exclude (timeline.author_id, timeline.known_after),
        covered_tags.tag_count / len(questions.tags) as badges_tags_coverage
    from questions
    asof left join timeline
        on questions.author_id = timeline.author_id and questions.asked_at > timeline.known_after
    left join covered_tags on questions.question_id = covered_tags.question_id
)

select
    question_id,
    coalesce(nullif(columns(* exclude (question_id, is_known)), 0), case when is_known then 0 end)
from known
