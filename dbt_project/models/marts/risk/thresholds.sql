with risks as (
    select
        *,
        floor(risk * 1000) / 1000 as threshold
    from {{ ref('int_threshold_risks') }}
),

periods as (
    select distinct
        period,
        questions,
        bad,
        day_count
    from risks
),

steps as (
    select
        period,
        threshold,
        count(*) as questions,
        count_if(is_bad) as bad
    from risks
    group by all
),

cutoffs as (
    select threshold from steps
    where period = 'promised'
),

outcomes as (
    select
        cutoffs.threshold,
        periods.period,
        periods.questions,
        periods.bad,
        periods.day_count,
        coalesce(sum(steps.questions), 0)::bigint as flagged,
        coalesce(sum(steps.bad), 0)::bigint as caught,
        periods.questions - flagged as passed,
        periods.bad - caught as missed
    from cutoffs
    cross join periods
    left join steps on periods.period = steps.period and cutoffs.threshold <= steps.threshold
    group by cutoffs.threshold, periods.period, periods.questions, periods.bad, periods.day_count
)

{{ threshold_columns('outcomes') }}
order by promised.threshold
