{{ config(
    materialized='table_function',
    parameters='quantiles',
    persist_docs={'relation': false, 'columns': false}
) }}

with qualities as (
    select * from {{ ref('question_qualities') }}
),

experiments as (
    select * from {{ ref('experiments') }}
    where name = 'quality_functions'
),

-- `direction` turns the good tail round, so that either is the questions at or below a cut-off.
sides (side, direction) as (
    values ('bad', 1), ('good', -1)
),

cutoffs as (
    select
        qualities.dataset,
        qualities.metric_set,
        qualities.variant,
        sides.side,
        sides.direction,
        max(sides.direction * qualities.quality) as far_end,
        unnest(quantiles::double[]) as quantile,
        unnest(quantile_disc(sides.direction * qualities.quality, quantiles)) as reach
    from qualities
    inner join experiments on qualities.dataset = experiments.dataset
    cross join sides
    -- Cross-validation leaves no training set. A quantile of the test set reads no outcome.
    where qualities.role = 'train' or experiments.evaluation <> 'held-out set'
    group by
        qualities.dataset, qualities.metric_set, qualities.variant, sides.side, sides.direction
)

select * exclude (far_end)
from cutoffs
-- Ties can stretch a tail over every question, and then it is no tail.
where reach < far_end
