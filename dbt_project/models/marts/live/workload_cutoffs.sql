{{ config(
    materialized='table_function',
    parameters="src, per_day, since",
    persist_docs={'relation': false, 'columns': false}
) }}

-- noqa: disable=RF02
with risks as (
    select
        asked_at,
        risk
    from query_table(src)
),

-- Two weeks hold too few reviews of a small workload, so its window is as long as holds ten.
days as (
    select
        asked_at::date as day,
        max(asked_at) as last_asked_at,
        least(365, greatest(14, 10 / per_day)) as window_days
    from risks
    where asked_at::date >= since::date
    group by all
),

windows as (
    select
        days.day,
        list(risks.risk order by risks.risk desc) as riskiest_first,
        -- The questions may not reach back as far as the window does.
        greatest(1, epoch(days.last_asked_at - min(risks.asked_at)) / 86400) as covered_days
    from days
    inner join risks
        on
            risks.asked_at between days.last_asked_at - to_seconds(days.window_days * 86400)
            and days.last_asked_at
    group by days.day, days.last_asked_at
)

select
    day,
    coalesce(riskiest_first[greatest(1, round(per_day * covered_days))::bigint], 0) as cutoff
from windows
