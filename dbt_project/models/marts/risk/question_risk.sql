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
    list_transform(
        reasons,
        lambda part: part['reason']
        || case when part['effect'] > 0 then ' (raises risk)' else ' (lowers risk)' end
    ) as reasons
from risks
