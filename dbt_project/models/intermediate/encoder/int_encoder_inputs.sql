{{ config(materialized='view') }}

with features as (
    select
        question_id,
        split,
        is_bad,
        is_duplicate,
        problem,
        tags,
        row_number() over (order by asked_at, question_id) as position,
        count(*) filter (where split = 'train') over () as train_size
    from {{ ref('int_risk_features') }}
    where {{ experiment_ran('encoder') }}
)

select
    features.question_id,
    features.is_bad,
    features.is_duplicate,
    features.problem,
    features.tags,
    texts.title,
    texts.prose,
    texts.code,
    case
        when features.split = 'new' then 4
        when features.split = 'test' then 3
        -- The last two of the five folds calibrate the risk, as in risk/folds.py.
        when features.position > features.train_size * 3 // 5 then 2
        else 1
    end as period
from features
left join {{ ref('int_risk_texts') }} as texts on features.question_id = texts.question_id
