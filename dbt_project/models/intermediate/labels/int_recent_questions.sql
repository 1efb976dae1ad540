with labels as (
    select * from {{ ref('int_question_labels') }}
),

texts as (
    select * from {{ ref('int_question_text') }}
),

build as (
    select recent_questions from {{ ref('build') }}
),

questions as (
    select
        labels.question_id,
        labels.asked_at,
        labels.is_settled,
        labels.is_bad,
        row_number() over (
            partition by labels.is_settled order by labels.asked_at desc, labels.question_id desc
        ) as recency,
        count(*) over (partition by labels.is_settled) as group_size
    from labels
    semi join texts on labels.question_id = texts.question_id
)

select
    questions.question_id,
    questions.asked_at,
    case when questions.is_settled then questions.is_bad end as is_bad,
    case
        when not questions.is_settled then 'new'
        when questions.recency <= ceil(least(questions.group_size, build.recent_questions) / 5)
            then 'test'
        else 'train'
    end as split
from questions
cross join build
where not questions.is_settled or questions.recency <= build.recent_questions
order by questions.asked_at, questions.question_id
