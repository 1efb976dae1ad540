{{ config(
    materialized='table_function',
    parameters="journal := 'raw.journal'",
    persist_docs={'relation': false, 'columns': false}
) }}

-- depends_on: {{ source('journal', 'journal') }}
with synced as (
    select * from query_table(journal)
    where risk is not null
),

stored as (
    select * from {{ ref('int_all_risks') }}
)

select
    question_id,
    asked_at::timestamp as asked_at,
    risk,
    text_risk
from synced
union all
select
    stored.question_id,
    stored.asked_at,
    stored.risk,
    stored.text_risk
from stored
anti join synced on stored.question_id = synced.question_id
