with candidates as (
    select * from {{ ref('int_sample_candidates') }}
),

questions as (
    select * from {{ ref('int_questions') }}
),

-- `fitted_on` is the role that the experiment learns from.
experiments (name, dataset, fitted_on) as (
    values
    ('trees', 'extremes', 'test'),
    ('trees', 'graded', 'test'),
    ('trees', 'focus_tag', 'test'),
    ('trees', 'forward', 'train'),
    ('quality_functions', 'extremes', 'train'),
    ('quality_functions', 'graded', 'train'),
    ('quality_functions', 'forward', 'train')
),

supply as (
    select
        dataset,
        role,
        least(count(*) filter (where is_bad), count(*) filter (where not is_bad)) as each_kind
    from candidates
    group by dataset, role
),

site as (
    select
        count(*) filter (where not is_settled) as unsettled,
        count(*) filter (where is_settled and is_bad) as bad,
        {% for class in 'ABCD' %}
            count(*) filter (where is_settled and quality_class = '{{ class }}')
                as class_{{ class | lower }},
        {% endfor %}
        count(*) filter (where is_settled and not is_bad) as good
    from questions
    where has_text
),

verdicts as (
    select
        experiments.name,
        experiments.dataset,
        coalesce(fitting.each_kind, 0) as to_fit,
        coalesce(testing.each_kind, 0) as to_test,
        -- A tree needs room for three leaves, and every fold needs both kinds of question.
        case experiments.name
            when 'trees'
                then greatest(
                    {{ fewest_measured() }},
                    {{ setting('folds') }},
                    (3 * {{ setting('tree_min_leaf') }}) // 2
                )
            else 50
        end as needed_to_fit,
        to_fit >= needed_to_fit and to_test >= {{ fewest_measured() }} as can_run
    from experiments
    left join supply as fitting
        on experiments.dataset = fitting.dataset and experiments.fitted_on = fitting.role
    left join supply as testing on experiments.dataset = testing.dataset and testing.role = 'test'
),

explained as (
    select
        verdicts.*,
        case verdicts.dataset
            when 'forward' then format('{} bad and {} good', site.bad, site.good)
            when 'extremes' then format('{} in class A and {} in D', site.class_a, site.class_d)
            else format(
                '{} in class A, {} in B, {} in C and {} in D',
                site.class_a, site.class_b, site.class_c, site.class_d
            )
        end as counts,
        concat_ws(
            ', or ',
            if(
                verdicts.dataset <> 'forward' and site.class_a < least(site.class_b, site.class_d),
                'a lower very_good_score', null
            ),
            if(
                verdicts.dataset = 'focus_tag' and {{ setting('focus_tag') }} <> '',
                'another focus_tag', null
            ),
            if(
                verdicts.name = 'trees'
                and least(verdicts.to_fit, verdicts.to_test) >= {{ fewest_measured() }},
                'a lower tree_min_leaf or folds', null
            ),
            if(
                verdicts.name = 'quality_functions' and verdicts.dataset <> 'forward'
                and verdicts.to_test > verdicts.to_fit + 2,
                'a higher ' || verdicts.dataset || '_train_size', null
            ),
            if(site.unsettled * 10 > site.bad + site.good, 'a lower settle_days', null),
            'a larger dump'
        ) as remedies
    from verdicts
    cross join site
)

select
    name,
    dataset,
    if(can_run, 'ran', 'skipped') as status,
    case
        when not can_run
            then format(
                'It needs {} good and as many bad questions to fit on, and has {} of each; and {} '
                || 'of each to test on, and has {}. The settled questions number {}. Try {}.',
                needed_to_fit, to_fit, {{ fewest_measured() }}, to_test, counts, remedies
            )
    end as reason
from explained
