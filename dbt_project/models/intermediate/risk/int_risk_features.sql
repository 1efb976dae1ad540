with recent as (
    select * from {{ ref('int_recent_questions') }}
    -- With too few examples this table is empty, and so is every table of the risk model.
    where (
        select experiments.status from {{ ref('int_risk_experiments') }} as experiments
        where experiments.name = 'risk'
    ) = 'ran'
),

-- risk_features reads this by its name.
recent_questions as (  -- noqa: ST03
    select * from {{ ref('int_counted_questions') }}
    where question_id in (select recent.question_id from recent)
),

features as (
    select *
    from {{ ref('risk_features') }}('recent_questions', '{{ ref("int_similar_questions") }}')
)

select
    features.* exclude (features.title, features.prose, features.code),
    recent.split,
    recent.is_bad
from features
inner join recent on features.question_id = recent.question_id
