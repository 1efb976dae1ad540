with predictions as (
    select * from {{ ref('int_test_risks') }}
    where is_flagged is not null
),

features as (
    select * from {{ ref('int_risk_features') }}
),

counts as (
    select
        predictions.method,
        case
            when features.author_id is null then 'deleted account'
            when features.earlier_questions = 0 then 'first question'
            else 'has asked before'
        end as asker,
        count_if(predictions.is_bad)::bigint as bad_count,
        count_if(not predictions.is_bad)::bigint as good_count,
        count_if(predictions.is_flagged and not predictions.is_bad)::bigint as false_alarms,
        count_if(predictions.is_bad and not predictions.is_flagged)::bigint as misses,
        avg(predictions.chance)::double as mean_risk
    from predictions
    inner join features on predictions.question_id = features.question_id
    group by all
)

select
    *,
    {{ share_with_interval('false_alarm_rate', 'false_alarms', 'good_count') }},
    {{ share_with_interval('miss_rate', 'misses', 'bad_count') }}
from counts
order by method, asker
