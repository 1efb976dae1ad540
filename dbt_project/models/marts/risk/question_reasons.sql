{{ config(materialized='view') }}

with parts as (
    select
        question_id,
        generate_subscripts(reasons, 1) as rank,
        unnest(reasons) as part
    from {{ ref('int_all_risks') }}
)

select
    question_id,
    rank,
    part['topic'] as topic,
    part['reason'] as reason,
    part['effect'] as effect,
    part['advice'] as advice,
    part['phrases'] as phrases
from parts
