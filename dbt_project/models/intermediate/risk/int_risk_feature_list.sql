with metrics as (
    select * from {{ ref('metrics') }}
    -- Term entropy is taken over later answers too, and closed questions get fewer of those.
    -- capital_title counts a digit as a slip, so title_starts_in_lower_case takes its place.
    where metric not in ('average_term_entropy', 'capital_title')
),

phrases as (
    select
        name,
        max(family) as family,
        max(topic) as topic,
        list(struct_pack(direction, holds_if, phrase, advice, premise) order by phrase)
        filter (where phrase is not null) as statements
    from {{ ref('risk_phrases') }}
    group by name
    having max(family) is distinct from 'encoder' or {{ experiment_ran('encoder') }}
)

select
    coalesce(phrases.name, metrics.metric) as name,
    coalesce(phrases.family, metrics.metric_set) as family,
    coalesce(
        phrases.topic,
        if(metrics.metric_set = 'popularity', 'author_standing', null),
        phrases.name,
        metrics.metric
    ) as topic,
    coalesce(phrases.statements, []) as statements
from metrics
full join phrases on metrics.metric = phrases.name
