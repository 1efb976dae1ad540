{{ config(materialized='ephemeral') }}

with pool as (
    select * from {{ ref('int_expansion_pool') }}
)

select
    count(*) filter (where is_bad) as bad_count,
    count(*) filter (where not is_bad) as good_count,
    50 as needed_count,
    least(bad_count, good_count) >= needed_count as can_run
from pool
