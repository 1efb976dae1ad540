{% set fewest = 20 %}

with counts as (
    select
        count(*) filter (where is_bad) as bad,
        count(*) filter (where not is_bad) as good
    from {{ ref('int_recent_questions') }}
    where split = 'train'
)

select
    'risk' as name,
    'recent' as dataset,
    if(least(bad, good) >= {{ fewest }}, 'ran', 'skipped') as status,
    case
        when least(bad, good) < {{ fewest }}
            then format(
                'The oldest 80% of the settled questions hold {} bad and {} good ones, and a '
                || 'model needs {{ fewest }} of each. A lower settle_days or a higher '
                || 'recent_questions may give more.',
                bad, good
            )
    end as reason
from counts
