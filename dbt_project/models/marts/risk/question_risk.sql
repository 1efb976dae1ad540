with risks as (
    select * from {{ ref('int_all_risks') }}
),

recent as (
    select * from {{ ref('int_recent_questions') }}
)

select
    risks.question_id,
    recent.asked_at,
    recent.split,
    risks.is_calibration,
    risks.risk,
    risks.text_risk,
    recent.is_bad,
    list_transform(
        risks.reasons,
        lambda part: part['reason'] || if(part['effect'] > 0, ' (raises risk)', ' (lowers risk)')
    ) as reasons
from risks
inner join recent on risks.question_id = recent.question_id
order by risks.question_id
