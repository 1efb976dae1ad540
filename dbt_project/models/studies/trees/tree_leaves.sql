with nodes as (
    select * from {{ ref('tree_nodes') }}
),

roots as (
    select * from nodes
    where node_id = 0
)

select
    nodes.dataset,
    nodes.metric_sets,
    nodes.node_id,
    nodes.rule,
    nodes.conditions,
    nodes.predicts_bad,
    nodes.size,
    nodes.share,
    nodes.precision,
    nodes.precision_low,
    nodes.precision_high,
    nodes.held_out_size,
    nodes.held_out_precision,
    nodes.held_out_precision_low,
    nodes.held_out_precision_high,
    nodes.share > 0.01 and nodes.precision > 0.75
    -- At the real rate of bad questions, calling every question good can be 75% precise.
    and nodes.precision > if(
        nodes.predicts_bad = roots.predicts_bad, roots.precision, 1 - roots.precision
    ) as is_relevant
from nodes
inner join roots on nodes.dataset = roots.dataset and nodes.metric_sets = roots.metric_sets
where nodes.is_leaf
order by nodes.dataset, nodes.metric_sets, nodes.node_id
