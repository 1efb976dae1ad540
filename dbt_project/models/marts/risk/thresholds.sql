with risks as (
    select
        *,
        if(split = 'test', 'delivered', 'promised') as period,
        floor(risk * 1000) / 1000 as threshold
    from {{ ref('question_risk') }}
    where is_calibration or split = 'test'
),

periods as (
    select
        period,
        count(*) as questions,
        count_if(is_bad) as bad,
        greatest(1, epoch(max(asked_at) - min(asked_at)) / 86400) as day_count
    from risks
    group by period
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

select
    promised.threshold,
    {% for side in ['promised', 'delivered'] %}
        {{ side }}.flagged as {{ side }}_flagged,
        {{ side }}.caught as {{ side }}_caught,
        {{ share_with_interval(side ~ '_precision', side ~ '.caught', side ~ '.flagged') }},
        {{ side }}.caught / nullif({{ side }}.bad, 0) as {{ side }}_recall,
        {{ side }}.flagged / {{ side }}.day_count as {{ side }}_per_day,
        {{ side }}.passed as {{ side }}_passed,
        {{ side }}.passed / {{ side }}.questions as {{ side }}_passed_share,
        {{ share_with_interval(
            side ~ '_safety', side ~ '.passed - ' ~ side ~ '.missed', side ~ '.passed'
        ) }}{% if not loop.last %},{% endif %}
    {% endfor %}
from outcomes as promised
inner join outcomes as delivered on promised.threshold = delivered.threshold
where promised.period = 'promised' and delivered.period = 'delivered'
order by promised.threshold
