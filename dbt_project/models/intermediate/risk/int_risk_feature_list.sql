with metrics as (
    select * from {{ ref('metrics') }}
    -- Term entropy is taken over later answers too, and closed questions get fewer of those.
    where metric != 'average_term_entropy'
),

phrases as (
    select * from {{ ref('risk_phrases') }}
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
    coalesce(phrases.phrase, metrics.label || ': {}', '{}') as phrase,
    phrases.phrase_if_zero,
    phrases.phrase_if_one,
    phrases.advice_if_low,
    phrases.advice_if_high
from metrics
full join phrases on metrics.metric = phrases.name
