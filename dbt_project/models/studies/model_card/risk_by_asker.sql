{% set newcomer_days = 30 %}

with predictions as (
    select * from {{ ref('int_test_risks') }}
    where is_flagged is not null
),

features as (
    select
        *,
        asked_at - interval {{ newcomer_days }} day as new_since
    from {{ ref('int_risk_features') }}
    where split = 'test'
),

accounts as (
    select * from {{ ref('int_accounts') }}
),

newest_accounts as (
    select * from {{ ref('int_newest_accounts') }}
),

-- A sample holds few of an author's questions, so having none earlier says little.
askers as (
    select
        features.question_id,
        case
            when features.author_id is null then null
            when not accounts.is_by_id then accounts.known_after > features.new_since
            -- Ids are given out in order, so one above all those seen by then is newer.
            when newest_accounts.is_by_id then features.author_id > newest_accounts.newest_number
            else features.earlier_questions = 0
        end as is_newcomer
    from features
    asof left join newest_accounts on features.new_since > newest_accounts.known_after
    left join accounts on features.author_id = accounts.author_id
),

counts as (
    select
        predictions.method,
        case
            when askers.is_newcomer then 'newcomer'
            when not askers.is_newcomer then 'established'
            else 'deleted account'
        end as asker,
        count_if(predictions.is_bad)::bigint as bad_count,
        count_if(not predictions.is_bad)::bigint as good_count,
        count_if(predictions.is_flagged and not predictions.is_bad)::bigint as false_alarms,
        count_if(predictions.is_bad and not predictions.is_flagged)::bigint as misses,
        avg(predictions.chance)::double as mean_risk
    from predictions
    inner join askers on predictions.question_id = askers.question_id
    group by all
)

select
    *,
    {{ share_with_interval('false_alarm_rate', 'false_alarms', 'good_count') }},
    {{ share_with_interval('miss_rate', 'misses', 'bad_count') }}
from counts
order by method, asker
