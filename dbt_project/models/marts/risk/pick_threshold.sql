{{ config(
    materialized='table_function',
    parameters="goal, target, journal := 'raw.journal'",
    persist_docs={'relation': false, 'columns': false}
) }}

-- noqa: disable=RF02,RF03
with meeting as (
    select promises.threshold
    from {{ ref('threshold_promises') }} as promises
    where promises.goal = goal and promises.promise >= target
),

fixed as (
    select * from {{ ref('thresholds') }}
    where
        case
            when goal in ('precision', 'recall', 'per_day', 'safety')
                then threshold in (select meeting.threshold from meeting)
            else error('The goal must be precision, recall, per_day or safety.')
        end
    order by
        case goal
            when 'recall' then promised_precision
            when 'safety' then promised_passed
            else promised_recall
        end desc,
        threshold desc
    limit 1
),

risks as (
    select * from {{ ref('int_threshold_risks') }}
    where goal = 'per_day' and target > 0
),

cutoffs as (
    select *
    from
        {{ ref('workload_cutoffs') }}(
            '{{ ref("int_all_risks") }}',
            target,
            (select min(asked_at) - interval 14 day from risks)
        )
),

-- A workload is replayed: each question meets the cut-off that the days before its own had set.
replayed as (
    select
        (select cutoff from {{ ref('todays_cutoff') }}(target, journal := journal)) as threshold,
        risks.period,
        risks.questions,
        risks.bad,
        risks.day_count,
        count(*) filter (where risks.risk >= cutoffs.cutoff) as flagged,
        count(*) filter (where risks.risk >= cutoffs.cutoff and risks.is_bad) as caught,
        risks.questions - flagged as passed,
        risks.bad - caught as missed
    from risks
    asof left join cutoffs on risks.asked_at::date > cutoffs.day
    group by risks.period, risks.questions, risks.bad, risks.day_count
),

workload as (
    {{ threshold_columns('replayed') }}
)

select * from fixed
union all
select * from workload
