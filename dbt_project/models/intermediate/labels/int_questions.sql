with labels as (
    select * from {{ ref('int_question_labels') }}
),

texts as (
    select * from {{ ref('int_question_text') }}
)

select
    labels.*,
    nullif(texts.title, '') as title,
    coalesce(texts.tags, []) as tags,
    texts.question_id is not null as has_text,
    coalesce(texts.is_as_asked, false) as is_text_as_asked
from labels
left join texts on labels.question_id = texts.question_id
order by labels.question_id
