with risks as (
    select * from {{ ref('question_risk') }}
),

questions as (
    select * from {{ ref('questions') }}
)

select
    risks.question_id,
    row_number() over (order by risks.risk desc, risks.question_id asc) as rank,
    risks.risk,
    risks.text_risk,
    risks.reasons,
    questions.asked_at,
    questions.title,
    questions.tags
from risks
inner join questions on risks.question_id = questions.question_id
where risks.split = 'new' and questions.closed_at is null and questions.deleted_at is null
order by rank
