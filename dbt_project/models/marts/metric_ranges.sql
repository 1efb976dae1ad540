with metrics as (
    select * from {{ ref('metrics') }}
),

ends as (
    select [min(columns(*))::double, max(columns(*))::double]
    from {{ ref('question_metrics') }}
),

ranges as (
    unpivot ends on columns(*) into name metric value low_and_high
)

select
    metrics.metric,
    metrics.metric_set,
    ranges.low_and_high[1] as lowest,
    ranges.low_and_high[2] as highest,
    coalesce(lowest = highest, true) as is_constant
from metrics
inner join ranges on metrics.metric = ranges.metric
order by metrics.position
