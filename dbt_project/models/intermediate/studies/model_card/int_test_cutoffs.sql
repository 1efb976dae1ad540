{{ config(materialized='view') }}

with steps as (
    select
        method,
        score,
        count(*) as questions,
        count_if(is_bad) as bad
    from {{ ref('int_test_risks') }}
    group by all
)

select
    method,
    score,
    bad,
    sum(questions) over riskier as flagged,
    sum(bad) over riskier as caught,
    flagged / sum(questions) over whole as flagged_share,
    caught / flagged as precision,
    caught / nullif(sum(bad) over whole, 0) as recall,
    (flagged - caught) / nullif(sum(questions - bad) over whole, 0) as false_alarm_rate
from steps
window
    whole as (partition by method),
    riskier as (partition by method order by score desc)
