with labels as (
    select * from {{ ref('int_question_labels') }}
),

texts as not materialized (
    select * from {{ ref('int_question_text') }}
),

-- Two branches, so that the text is never the side of a join that is held in memory.
questions as (
    select
        labels.*,
        texts.title,
        texts.body_html,
        texts.tags,
        texts.is_markdown as is_text_as_asked,
        true as has_text
    from texts
    inner join labels on texts.question_id = labels.question_id
    union all by name
    select
        labels.*,
        false as is_text_as_asked,
        false as has_text
    from labels
    anti join texts on labels.question_id = texts.question_id
)

select
    question_id,
    asked_at,
    author_id,
    nullif(title, '') as title,
    body_html,
    coalesce(tags, []) as tags,
    has_text,
    is_text_as_asked,
    is_edited,
    score,
    view_count,
    has_accepted_answer,
    closed_at,
    deleted_at,
    close_reason,
    is_duplicate,
    may_be_duplicate,
    is_rejected,
    quality_class,
    is_bad,
    is_settled
from questions
