{{ config(materialized='view') }}

select
    question_id,
    unnest(map_keys(parts)) as topic,
    unnest(map_values(parts)) as effect
from {{ ref('int_all_risks') }}
