select
    question_id,
    rank,
    risk,
    text_risk,
    {{ worded_reasons('reasons') }} as reasons,
    asked_at,
    title,
    tags,
    is_flagged,
    duplicate_risk,
    is_likely_duplicate,
    original_question_id,
    problem
from {{ ref('queue') }}({{ setting('reviews_per_day') }})
order by rank
