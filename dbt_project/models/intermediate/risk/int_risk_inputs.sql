{{ config(materialized='view') }}

select
    features.*,
    texts.title,
    texts.prose,
    texts.code
from {{ ref('int_question_text') }} as texts
inner join {{ ref('int_risk_features') }} as features on texts.question_id = features.question_id
