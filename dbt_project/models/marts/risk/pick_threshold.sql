{{ config(
    materialized='table_function',
    parameters='goal, target',
    persist_docs={'relation': false, 'columns': false}
) }}

-- noqa: disable=RF03
with meeting as (
    select promises.threshold
    from {{ ref('threshold_promises') }} as promises
    where
        promises.goal = goal
        and case goal
            when 'per_day' then promises.promise <= target
            else promises.promise >= target
        end
)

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
