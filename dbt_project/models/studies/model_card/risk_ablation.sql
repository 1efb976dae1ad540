with risks as (
    select * from {{ ref('question_risk') }}
),

ablations as (
    select
        question_id,
        unnest(ablations) as ablation
    from {{ ref('int_risk_backtest') }}
),

predictions as (
    select
        ablations.ablation['family'] as family,
        ablations.ablation['log_odds'] as log_odds,
        risks.is_bad
    from ablations
    inner join risks on ablations.question_id = risks.question_id
),

areas as (
    {{ roc_auc('predictions', 'log_odds', ['family']) }}
)

select
    areas.*,
    whole.roc_auc - areas.roc_auc as roc_auc_added
from areas
inner join areas as whole on whole.family = 'nothing'
order by roc_auc_added desc, areas.family asc
