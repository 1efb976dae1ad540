with fits as (
    select * from {{ ref('int_tree_fits') }}
),

nodes as (
    select
        dataset,
        metric_sets,
        unnest(nodes, max_depth := 2) as node
    from fits
),

judged as (
    select
        *,
        2 * grown_bad > grown_size as predicts_bad,
        if(predicts_bad, test_bad, test_size - test_bad) as test_hits,
        if(predicts_bad, held_out_bad, held_out_size - held_out_bad) as held_out_hits,
        -- With no questions to check a leaf on, nothing says how far its precision flatters it.
        case when max(held_out_size) over (partition by dataset) > 0 then 1 end as variance_factor
    from nodes
)

select
    dataset,
    metric_sets,
    node_id,
    metric,
    threshold,
    left_id,
    right_id,
    left_id is null as is_leaf,
    rule,
    conditions,
    predicts_bad,
    test_size as size,
    test_size / max(test_size) over (partition by dataset, metric_sets) as share,
    {{ share_with_interval('precision', 'test_hits', 'test_size', 'variance_factor') }},
    held_out_size,
    {{ share_with_interval('held_out_precision', 'held_out_hits', 'held_out_size') }}
from judged
order by dataset, metric_sets, node_id
