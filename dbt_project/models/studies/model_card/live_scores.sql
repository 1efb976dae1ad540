{{ config(
    materialized='table_function',
    parameters="journal := 'raw.journal'",
    persist_docs={'relation': false, 'columns': false}
) }}

with predictions as (
    select
        *,
        date_trunc('month', asked_at)::date as month
    from {{ ref('live_outcomes') }}(journal := journal)
),

settled as (
    select * from predictions
    where is_bad is not null
),

months as (
    select
        month,
        count(*) as questions,
        count(is_bad) as settled_count,
        count(*) filter (where is_bad) as bad_count,
        count(is_bad) filter (where not is_learnt_from) as unlearnt_count,
        avg(risk) filter (where is_bad is not null) as mean_risk,
        count(is_bad) filter (where is_flagged) as flagged,
        count(*) filter (where is_flagged and is_bad) as caught
    from predictions
    group by month
),

areas as (
    {{ roc_auc('settled', 'risk', ['month']) }}
)

select
    months.*,
    {{ share_with_interval('bad_rate', 'months.bad_count', 'months.settled_count') }},
    {{ share_with_interval('precision', 'months.caught', 'months.flagged') }},
    areas.roc_auc,
    areas.roc_auc_low,
    areas.roc_auc_high
from months
left join areas on months.month = areas.month and least(areas.bad_count, areas.good_count) >= 5
order by months.month
