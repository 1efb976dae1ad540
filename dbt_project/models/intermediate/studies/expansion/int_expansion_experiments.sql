with plan as (
    select * from {{ ref('int_expansion_plan') }}
),

grid as (
    select * from {{ ref('int_expansion_grid') }}
),

duplicates as (
    select * from {{ ref('int_duplicate_originals') }}
),

questions as (
    select * from {{ ref('int_questions') }}
),

without_floor as (
    select
        count(*) filter (where score < 0) as bad_count,
        count(*) filter (where score > 0) as good_count
    from questions
    where has_text and is_settled
),

expansion as (
    select
        case
            when not plan.can_run
                then
                    format(
                        'It needs {} settled questions with a score below zero and {} above. '
                        || 'With at least {} views there are {} and {}. ',
                        plan.needed_count, plan.needed_count,
                        {{ setting('min_views') }}, plan.bad_count, plan.good_count
                    )
                    || format(
                        if(
                            least(without_floor.bad_count, without_floor.good_count)
                            >= plan.needed_count,
                            'Lower min_views: at 0 there are {} and {}.',
                            'Even with min_views at 0 there are only {} and {}. '
                            || 'A lower settle_days would add the newest questions.'
                        ),
                        without_floor.bad_count, without_floor.good_count
                    )
        end as reason
    from plan
    cross join without_floor
),

experiments as (
    select
        'expansion' as name,
        'viewed' as dataset,
        reason
    from expansion
    union all
    select
        'expansion_with_answers' as name,
        'viewed' as dataset,
        case
            when reason is not null then reason
            when
                not exists (
                    select 1 from grid
                    where grid.with_answers
                )
                then 'The dump holds no answer to any of the neighbours. No setting would help.'
        end as reason
    from expansion
    union all
    select
        'retrieval_recall' as name,
        'duplicates' as dataset,
        case
            when count(*) < {{ fewest_measured() }}
                then format(
                    'It needs {} questions that PostLinks marks as duplicates of earlier ones, '
                    || 'and there are {}. No setting would help.', {{ fewest_measured() }}, count(*)
                )
        end as reason
    from duplicates
)

select
    name,
    dataset,
    if(reason is null, 'ran', 'skipped') as status,
    reason
from experiments
order by name
