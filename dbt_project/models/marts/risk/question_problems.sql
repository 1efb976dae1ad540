{{ config(materialized='view') }}

with problems as (
    select
        question_id,
        unnest(problems) as kind
    from {{ ref('int_all_risks') }}
)

select
    question_id,
    kind['problem'] as problem,
    kind['probability'] as probability,
    kind['is_likely'] as is_likely
from problems
