{{ config(materialized='reusable_table') }}

with leaves as (
    select distinct
        dataset,
        metric_sets,
        side,
        rule,
        -- Each condition of a published rule is a metric, `>` or `<=`, and a number.
        [
            {
                'metric': part[1],
                'lower_bound': case when part[2] = '>' then part[3]::double end,
                'upper_bound': case when part[2] = '<=' then part[3]::double end,
                'includes_null': false
            }
            for part in [string_split(part, ' ') for part in string_split(rule, ' and ')]
        ] as conditions
    from {{ ref('published_results') }}
    where study = 'published_leaves'
),

-- A leaf is tried only where this site grew a tree on the same metric sets.
trees as (
    select * from {{ ref('tree_scores') }}
),

samples as (
    select * from {{ ref('samples') }}
    where role = 'test' and dataset in (select leaves.dataset from leaves)
),

metrics as (
    select
        samples.dataset,
        samples.question_id,
        samples.is_bad,
        columns(question_metrics.* exclude (question_metrics.question_id))::double
    from samples
    inner join {{ ref('question_metrics') }} as question_metrics
        on samples.question_id = question_metrics.question_id
),

metric_values as (
    unpivot metrics
    on columns(* exclude (dataset, question_id, is_bad)) into name metric value amount
),

conditions as (
    select
        dataset,
        rule,
        len(conditions) as condition_count,
        unnest(conditions, recursive := true) as parts
    from leaves
),

members as (
    select
        conditions.dataset,
        conditions.rule,
        metric_values.is_bad
    from metric_values
    inner join conditions
        on metric_values.dataset = conditions.dataset and metric_values.metric = conditions.metric
    where
        metric_values.amount > conditions.lower_bound
        or metric_values.amount <= conditions.upper_bound
    group by conditions.dataset, conditions.rule, metric_values.is_bad, metric_values.question_id
    having count(*) = max(conditions.condition_count)
),

counted as (
    select
        leaves.*,
        case when trees.dataset is not null then count(members.is_bad) end as size,
        size / (trees.good_count + trees.bad_count) as share,
        count(*) filter (where members.is_bad = (leaves.side = 'bad')) as hits,
        case when size >= {{ fewest_measured() }} then size end as measured_on
    from leaves
    left join trees on leaves.dataset = trees.dataset and leaves.metric_sets = trees.metric_sets
    left join members on leaves.dataset = members.dataset and leaves.rule = members.rule
    group by
        leaves.dataset, leaves.metric_sets, leaves.side, leaves.rule, leaves.conditions,
        trees.dataset, trees.good_count, trees.bad_count
)

select
    * exclude (hits, measured_on),
    {{ share_with_interval('precision', 'hits', 'measured_on') }}
from counted
order by dataset, rule
