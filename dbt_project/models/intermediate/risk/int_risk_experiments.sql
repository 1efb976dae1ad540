{% set fewest = fewest_measured() %}

with counts as (
    select
        count(*) filter (where split = 'train' and is_bad) as bad,
        count(*) filter (where split = 'train' and not is_bad) as good,
        count(*) filter (where split = 'test' and is_bad) as test_bad,
        count(*) filter (where split = 'test' and not is_bad) as test_good
    from {{ ref('int_recent_questions') }}
),

obstacles as (
    select
        case
            when least(bad, good) < {{ fewest }}
                then format(
                    'The oldest 80% of the settled questions hold {} bad and {} good ones, and a '
                    || 'model needs {{ fewest }} of each. A lower settle_days or a higher '
                    || 'recent_questions may give more.',
                    bad, good
                )
        end as to_fitting,
        case
            when least(test_bad, test_good) = 0
                then format(
                    'The newest 20% of the settled questions hold {} bad and {} good ones, so the '
                    || 'model cannot be measured. Another settle_days may give some of each.',
                    test_bad, test_good
                )
        end as to_measuring
    from counts
),

experiments as (
    select
        'risk' as name,
        to_fitting as reason
    from obstacles
    union all
    select
        'model_card' as name,
        coalesce(to_fitting, to_measuring) as reason
    from obstacles
)

select
    name,
    'recent' as dataset,
    if(reason is null, 'ran', 'skipped') as status,
    reason
from experiments
