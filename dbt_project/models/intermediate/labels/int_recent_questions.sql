with labels as (
    select * from {{ ref('int_question_labels') }}
),

texts as (
    select * from {{ ref('int_question_text') }}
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
        count(*) over (partition by labels.is_settled) as group_size,
        {{ setting('recent_questions') }} as most_kept
    from labels
    semi join texts on labels.question_id = texts.question_id
)

select
    question_id,
    asked_at,
    case when is_settled then is_bad end as is_bad,
    case
        when not is_settled then 'new'
        when {{ is_in_newest_fifth('recency', 'least(group_size, most_kept)') }} then 'test'
        else 'train'
    end as split
from questions
where not is_settled or recency <= most_kept
order by asked_at, question_id
