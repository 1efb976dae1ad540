{% set repeats = 3 %}

with designs as (
    select * from {{ ref('int_sample_designs') }}
),

focus as (
    select
        count(*) filter (where not is_bad) as good_count,
        count(*) filter (where is_bad) as bad_count
    from {{ ref('int_sample_candidates') }}
    where dataset = 'focus_tag'
),

datasets as (
    select * from designs
    union all by name
    -- Its counts are known only for the sample that was drawn.
    select
        designs.* exclude (
            designs.dataset, designs.good_count, designs.bad_count, designs.test_each
        ),
        focus.*,
        'focus_tag' as dataset,
        least(focus.good_count, focus.bad_count) as test_each
    from designs
    cross join focus
    where designs.dataset = 'graded' and not designs.takes_unsettled
),

plans as (
    select
        datasets.*,
        studies.name,
        -- The paper grows its trees on its test sets.
        datasets.dataset <> 'forward' and (studies.name = 'trees' or not datasets.is_held_out)
            as is_cross_validated,
        if(is_cross_validated, datasets.test_each, datasets.train_each) as to_fit,
        -- A tree needs room for three leaves.
        (2 * to_fit + 1) // 3 as largest_leaf,
        studies.name = 'trees'
        and not datasets.frees_settings
        and {{ setting_is_chosen('tree_min_leaf') }} as keeps_leaf_size,
        greatest(
            if(studies.name = 'trees', {{ fewest_measured() }}, {{ fewest_studied() }}),
            if(is_cross_validated, {{ setting('folds') }}, 0),
            if(keeps_leaf_size, (3 * {{ setting('tree_min_leaf') }}) // 2, 0)
        ) as needed_to_fit,
        to_fit >= needed_to_fit and datasets.test_each >= {{ fewest_measured() }} as can_run
    from datasets
    cross join unnest(['trees', 'quality_functions']) as studies (name)
    where datasets.dataset <> 'focus_tag' or studies.name = 'trees'
),

-- The smallest change of settings under which the experiment runs.
remedies as (
    select
        name,
        dataset,
        concat(
            'askgrade build',
            if(takes_unsettled, ' --set settle_days=0', ''),
            case
                when
                    frees_settings and dataset = 'extremes'
                    and {{ setting_is_chosen('very_good_score') }}
                    and very_good_score <> {{ setting('very_good_score') }}
                    then ' --set very_good_score=' || very_good_score
            end,
            case
                when
                    frees_settings and name = 'trees'
                    and {{ setting_is_chosen('tree_min_leaf') }}
                    and largest_leaf < {{ setting('tree_min_leaf') }}
                    then ' --set tree_min_leaf=' || largest_leaf
            end
        ) as remedy
    from plans
    where can_run
    qualify
        row_number() over (partition by name, dataset order by takes_unsettled, frees_settings) = 1
),

shortages as (
    select
        *,
        to_fit >= needed_to_fit as lacks_test,
        if(lacks_test, {{ fewest_measured() }}, needed_to_fit)::bigint as needed,
        if(lacks_test, test_each, to_fit)::bigint as supplied,
        dataset = 'forward' and lacks_test as lacks_newest,
        case
            when lacks_newest then newest_bad <= newest_good
            when dataset = 'forward' then older_bad <= older_good
            else bad_count <= good_count
        end as lacks_bad,
        case dataset
            when 'extremes' then if(lacks_bad, 'questions of class D', 'questions of class A')
            when 'graded'
                then if(lacks_bad, 'questions of classes C and D', 'questions of classes A and B')
            when 'focus_tag' then if(lacks_bad, 'bad', 'good') || ' test questions with the tag'
            else if(lacks_bad, 'settled bad questions', 'settled good questions')
        end as wanted,
        case
            when lacks_newest then ' in the newest fifth'
            when dataset = 'forward' then ' in the older four fifths'
            when dataset = 'focus_tag' or not is_held_out then ''
            when is_cross_validated or lacks_test then ' in its test set'
            else ' in its training set'
        end as place
    from plans
    where is_built
)

select
    shortages.name,
    shortages.dataset,
    if(shortages.can_run, 'ran', 'skipped') as status,
    case
        when not shortages.can_run
            then format(
                'It needs {:,} {}{}, and there are {:,}.',
                shortages.needed, shortages.wanted, shortages.place, shortages.supplied
            )
    end as reason,
    case when not shortages.can_run then remedies.remedy end as remedy,
    shortages.balance,
    case
        when shortages.balance <> 'good against bad' then shortages.very_good_score
    end as very_good_score,
    shortages.includes_edited,
    shortages.is_held_out,
    shortages.is_cross_validated,
    shortages.largest_leaf::bigint as largest_leaf,
    -- A sample that the paper's values could not use is small, and one deal of folds says little.
    if(
        shortages.is_cross_validated
        and (shortages.is_relaxed or shortages.largest_leaf < {{ paper_value('tree_min_leaf') }}),
        {{ repeats }},
        1
    ) as repeats
from shortages
left join remedies on shortages.name = remedies.name and shortages.dataset = remedies.dataset
