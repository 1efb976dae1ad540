{{ config(
    materialized='table_function',
    parameters='goal, target',
    persist_docs={'relation': false, 'columns': false}
) }}

select * from {{ ref('thresholds') }}
where
    case goal
        when 'precision'
            then promised_precision >= target and promised_flagged >= {{ fewest_measured() }}
        when 'recall' then promised_recall >= target
        when 'per_day' then promised_per_day <= target
        when 'safety' then promised_safety >= target and promised_passed >= {{ fewest_measured() }}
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
