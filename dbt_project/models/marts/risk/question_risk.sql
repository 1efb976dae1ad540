{{ config(materialized='view') }}

with risks as (
    select * from {{ ref('int_all_risks') }}
)

select
    question_id,
    asked_at,
    split,
    is_calibration,
    risk,
    text_risk,
    is_bad,
    {{ worded_reasons('reasons') }} as reasons,
    duplicate_risk,
    is_likely_duplicate
from risks
