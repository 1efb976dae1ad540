{% set fewest = fewest_measured() %}
{# A judgement: with fewer, the calibration folds are too small to show a gain. #}
{% set fewest_to_tune = 200 %}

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
                    'It needs {{ fewest }} {} questions in the older four fifths of the recent '
                    || 'settled ones, and there are {}.',
                    if(bad <= good, 'bad', 'good'), least(bad, good)
                )
        end as to_fitting,
        case
            when least(test_bad, test_good) = 0
                then format(
                    'It needs a {} question in the newest fifth of the recent settled ones, and '
                    || 'there is none.',
                    if(test_bad = 0, 'bad', 'good')
                )
        end as to_measuring,
        case
            when least(bad, good) < {{ fewest_to_tune }}
                then format(
                    'The site is too small to gain, so the encoder is left out of the risk and '
                    || 'only finds originals. Tuning needs {{ fewest_to_tune }} {} questions in '
                    || 'the older four fifths of the recent settled ones, and there are {}.',
                    if(bad <= good, 'bad', 'good'), least(bad, good)
                )
        end as to_tuning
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
    union all
    select
        'encoder' as name,
        to_tuning as reason
    from obstacles
    where {{ setting('encoder') }} is not null
)

select
    name,
    'recent' as dataset,
    if(reason is null, 'ran', 'skipped') as status,
    reason
from experiments
