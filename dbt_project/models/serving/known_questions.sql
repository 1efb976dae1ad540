select
    question_id,
    title,
    asked_at,
    case when is_settled or is_bad then is_bad end as is_bad,
    close_reason
from {{ ref('int_questions') }}
order by question_id
