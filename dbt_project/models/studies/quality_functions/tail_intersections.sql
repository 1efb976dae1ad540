{{ config(materialized='reusable_table') }}

{% set metric_sets = ['surface', 'readability', 'popularity'] %}

with qualities as (
    select * from {{ ref('question_qualities') }}
),

cutoffs as (
    select * from {{ ref('tail_cutoffs') }}([0.5, 0.25, 0.2, 0.1, 0.05])
),

experiments as (
    select
        dataset,
        variance_factor
    from {{ ref('experiments') }}
    where name = 'quality_functions'
),

choices as (
    select
        dataset,
        variant,
        side,
        {% for metric_set in metric_sets %}
            list({ 'quantile': quantile, 'reach': reach })
            filter (where metric_set = '{{ metric_set }}') as {{ metric_set }},
        {% endfor %}
        direction
    from cutoffs
    group by dataset, variant, side, direction
),

questions as (
    select
        dataset,
        variant,
        role,
        {% for metric_set in metric_sets %}
            max(quality) filter (where metric_set = '{{ metric_set }}') as {{ metric_set }},
        {% endfor %}
        is_bad
    from qualities
    group by dataset, variant, role, is_bad, question_id
),

-- Questions that are in just the same tails are counted together, before they are fanned out.
-- All are in the quantile 1, which stands for the choice of no tail.
cells as (
    select
        questions.dataset,
        questions.variant,
        choices.side,
        questions.role,
        {% for metric_set in metric_sets %}
            list_append(
                [
                    tail.quantile for tail in choices.{{ metric_set }} -- noqa: RF01
                    if choices.direction * questions.{{ metric_set }} <= tail.reach -- noqa: RF01
                ],
                1
            ) as {{ metric_set }}_tails,
        {% endfor %}
        count(*) as size,
        count(*) filter (where questions.is_bad = (choices.side = 'bad')) as hits
    from questions
    inner join choices
        on questions.dataset = choices.dataset and questions.variant = choices.variant
    group by all
),

intersections as (
    select
        cells.dataset,
        cells.variant,
        cells.side,
        {% for metric_set in metric_sets %}
            nullif({{ metric_set }}.quantile, 1) as {{ metric_set }}_quantile,
        {% endfor %}
        coalesce(sum(cells.size) filter (where cells.role = 'train'), 0)::bigint as train_size,
        sum(cells.hits) filter (where cells.role = 'train') / train_size as train_precision,
        sum(cells.size) filter (where cells.role = 'test')::bigint as test_size,
        sum(cells.hits) filter (where cells.role = 'test') as test_hits
    from cells
    {% for metric_set in metric_sets %}
        cross join unnest(cells.{{ metric_set }}_tails) as {{ metric_set }} (quantile)
    {% endfor %}
    group by all
),

-- The intersection of no tails holds every question, so it gives the totals.
sized as (
    select
        *,
        (
            select experiments.variance_factor from experiments
            where experiments.dataset = intersections.dataset
        ) as variance_factor,
        test_size / max(test_size) over dataset_rows as share,
        coalesce(train_size / nullif(max(train_size) over dataset_rows, 0), share) as train_share,
        case
            when train_share < 0.01 then null
            when train_share < 0.05 then '1-5%'
            when train_share < 0.1 then '5-10%'
            when train_share <= 0.2 then '10-20%'
        end as size_range
    from intersections
    window dataset_rows as (partition by dataset)
)

select
    dataset,
    variant,
    side,
    surface_quantile,
    readability_quantile,
    popularity_quantile,
    size_range,
    size_range is not null and train_size > 0 and row_number() over (
        partition by dataset, variant, side, size_range
        order by
            train_precision desc, train_size desc,
            surface_quantile desc nulls first,
            readability_quantile desc nulls first,
            popularity_quantile desc nulls first
    ) = 1 as is_pick,
    train_size,
    train_precision,
    test_size as size,
    share,
    {{ share_with_interval('precision', 'test_hits', 'test_size', 'variance_factor') }}
from sized
where
    test_size >= {{ fewest_measured() }}
    and coalesce(surface_quantile, readability_quantile, popularity_quantile) is not null
order by dataset, variant, side, surface_quantile, readability_quantile, popularity_quantile
