with nodes as (
    select * from {{ ref('tree_nodes') }}
)

select
    * exclude (metric, threshold, left_id, right_id, is_leaf),
    share > 0.01 and precision > 0.75 as is_relevant
from nodes
where is_leaf
order by dataset, metric_sets, node_id
