{{ config(
    materialized='table_function',
    parameters="per_day, journal := 'raw.journal'",
    persist_docs={'relation': false, 'columns': false}
) }}

-- workload_cutoffs reads this by its name.
with risks as (
    select * from {{ ref('given_risks') }}(journal := journal)
)

select max(cutoff) as cutoff
from {{ ref('workload_cutoffs') }}('risks', per_day, (select max(risks.asked_at) from risks))
