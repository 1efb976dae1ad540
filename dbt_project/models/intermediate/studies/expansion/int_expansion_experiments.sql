with plan as (
    select * from {{ ref('int_expansion_plan') }}
),

grid as (
    select * from {{ ref('int_expansion_grid') }}
),

duplicates as (
    select * from {{ ref('int_duplicate_originals') }}
),

-- The smallest change of settings under which the study runs.
remedies as (
    select
        concat(
            'askgrade build',
            if(takes_unsettled, ' --set settle_days=0', ''),
            if(frees_settings, ' --set min_views=' || min_views, '')
        ) as remedy
    from plan
    where can_run
    order by takes_unsettled, frees_settings
    limit 1
),

built as (
    select * from plan
    where is_built
),

experiments as (
    select
        'expansion' as name,
        'viewed' as dataset,
        case
            when not can_run
                then format(
                    'It needs {} settled questions with a score {} zero{}, and there are {:,}.',
                    {{ fewest_studied() }},
                    if(bad_count <= good_count, 'below', 'above'),
                    if(min_views > 0, format(' and at least {:,} views', min_views), ''),
                    least(bad_count, good_count)
                )
        end as reason
    from built
    union all
    select
        'expansion_with_answers' as name,
        'viewed' as dataset,
        case
            when not can_run then 'It is part of the expansion study, which was skipped.'
            when
                not exists (
                    select 1 from grid
                    where grid.with_answers
                )
                then 'It needs the text of answers to similar questions, and the dump has none.'
        end as reason
    from built
    union all
    select
        'retrieval_recall' as name,
        'duplicates' as dataset,
        case
            when count(*) < {{ fewest_measured() }}
                then format(
                    'It needs {} questions that PostLinks marks as duplicates of earlier ones, '
                    || 'and there are {}.', {{ fewest_measured() }}, count(*)
                )
        end as reason
    from duplicates
)

select
    experiments.name,
    experiments.dataset,
    if(experiments.reason is null, 'ran', 'skipped') as status,
    experiments.reason,
    case
        when experiments.name = 'expansion' and not built.can_run
            then (select remedies.remedy from remedies)
    end as remedy,
    case when experiments.dataset = 'viewed' then built.min_views end as min_views,
    case when experiments.dataset = 'viewed' then 2 * built.class_size end as sample_size
from experiments
cross join built
order by experiments.name
