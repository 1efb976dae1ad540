{{ config(materialized='view') }}

with candidates as (
    select
        question_id,
        generate_subscripts(originals, 1) as rank,
        unnest(originals) as original
    from {{ ref('int_originals') }}
)

select
    candidates.question_id,
    candidates.rank,
    candidates.original['question_id'] as original_question_id,
    candidates.original['share'] * risks.duplicate_risk as probability,
    candidates.original['share'] as probability_if_duplicate
from candidates
left join {{ ref('int_all_risks') }} as risks on candidates.question_id = risks.question_id
