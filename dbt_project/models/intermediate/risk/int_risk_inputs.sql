{{ config(materialized='view') }}

select
    features.* replace (
        {% for metric in metric_names() %}
            case
                when texts.is_tidied then features.{{ metric }}
                else metrics.{{ metric }}
            end as {{ metric }}{{ ',' if not loop.last }}
        {% endfor %}
    ),
    originals.* exclude (originals.question_id, originals.originals),
    texts.title,
    texts.prose,
    texts.code,
    readings.encoder_log_odds,
    readings.encoder_sentence,
    readings.encoder_push
from {{ ref('int_risk_features') }} as features
-- Every question has these rows. For an inner join on close ids, DuckDB would lay out each column
-- over the ids' whole range, outside its memory limit: a gigabyte for 100,000 questions.
left join {{ ref('int_question_metrics') }} as metrics on features.question_id = metrics.question_id
left join {{ ref('int_originals') }} as originals on features.question_id = originals.question_id
left join {{ ref('int_risk_texts') }} as texts on features.question_id = texts.question_id
left join {{ ref('int_encoder_readings') }} as readings
    on features.question_id = readings.question_id
