{{ config(materialized='view') }}

select
    features.* replace (
        {% for metric in metric_names() %}
            case
                when tidied.question_id is null then metrics.{{ metric }}
                else features.{{ metric }}
            end as {{ metric }}{{ ',' if not loop.last }}
        {% endfor %}
    ),
    originals.* exclude (originals.question_id, originals.originals),
    texts.title,
    coalesce(tidied.prose, texts.prose) as prose,
    coalesce(tidied.code, texts.code) as code
from {{ ref('int_question_text') }} as texts
inner join {{ ref('int_risk_features') }} as features on texts.question_id = features.question_id
inner join {{ ref('int_question_metrics') }} as metrics on texts.question_id = metrics.question_id
inner join {{ ref('int_originals') }} as originals on texts.question_id = originals.question_id
left join {{ ref('int_tidied_questions') }} as tidied on texts.question_id = tidied.question_id
