{{ config(
    materialized='table_function',
    parameters="journal := 'raw.journal'",
    persist_docs={'relation': false, 'columns': false}
) }}

-- depends_on: {{ source('journal', 'journal') }}
with synced as (
    select
        *,
        case
            when is_newer_than_dump and {{ is_settled('checked_as_of') }}
                then {{ is_bad('coalesce(close_reason_id = 101, false)') }}
        end as is_bad
    from {{ ref('journal_facts') }}(journal)
    where risk is not null
),

settled as (
    select * from {{ ref('int_questions') }}
    where is_settled
)

select
    synced.question_id,
    synced.asked_at::timestamp as asked_at,
    synced.scored_at::timestamp as scored_at,
    synced.risk,
    synced.text_risk,
    synced.is_flagged,
    synced.mark,
    coalesce(synced.is_bad, settled.is_bad) as is_bad,
    settled.question_id is not null as is_learnt_from
from synced
left join settled on synced.question_id = settled.question_id
