{% set other_settings = {
    'trees': ['folds', 'tree_confidence'],
    'quality_functions': ['population', 'generations'],
    'expansion': ['folds', 'expansion_samples', 'expansion_sample_size', 'baseline_k'],
} %}

with first_paper as (
    select * from {{ ref('int_first_paper_experiments') }}
),

second_paper as (
    select * from {{ ref('int_expansion_experiments') }}
),

risk_plans as (
    select * from {{ ref('int_risk_experiments') }}
),

blend as (
    select * from {{ ref('risk_model') }}
    where feature = 'encoder_log_odds' and greatest(weight, text_weight) > 0
),

risk as (
    select
        name,
        dataset,
        coalesce(reason, case
            when name = 'encoder' and not exists (select 1 from blend)
                then
                    'The tuned encoder did not clearly improve the forecasts of the latest settled '
                    || 'questions, so it is left out of the risk of new ones. Its embeddings are '
                    || 'still used.'
        end) as reason
    from risk_plans
),

metric_sets as (
    select * from {{ ref('int_metric_sets') }}
),

sample_sizes as (
    select
        dataset,
        count(*) as sample_size
    from {{ ref('int_samples') }}
    where role = 'test'
    group by dataset
),

-- These counts are the risk model's own only while it keeps every question.
with_unsettled as (
    select * from {{ ref('int_scenarios') }}
    where
        takes_unsettled
        and not frees_settings
        and least(older_bad, older_good) >= {{ fewest_measured() }}
        and older_bad + older_good + newest_bad + newest_good <= {{ setting('recent_questions') }}
),

planned as (
    select
        first_paper.*,
        sample_sizes.sample_size,
        case
            when first_paper.name = 'trees'
                then least({{ setting('tree_min_leaf') }}, first_paper.largest_leaf)
        end as tree_min_leaf,
        case
            when first_paper.repeats > 1 then 'repeated cross-validation'
            when first_paper.is_cross_validated then 'cross-validation'
            else 'held-out set'
        end as evaluation,
        if(first_paper.repeats > 1, {{ cross_validation_factor('precision') }}, 1)::double
            as variance_factor
    from first_paper
    left join sample_sizes on first_paper.dataset = sample_sizes.dataset
    union all by name
    select
        *,
        case when dataset = 'viewed' then 'cross-validation' end as evaluation
    from second_paper
    union all by name
    select
        risk.*,
        if(risk.reason is null, 'ran', 'skipped') as status,
        case
            when risk.reason is not null and with_unsettled.takes_unsettled
                then 'askgrade build --set settle_days=0'
        end as remedy
    from risk
    left join with_unsettled
        on
            risk.name = 'risk'
            or (
                risk.name = 'model_card'
                and least(with_unsettled.newest_bad, with_unsettled.newest_good) > 0
            )
    union all by name
    select
        metric_set || '_metrics' as name,
        'all' as dataset,
        if(reason is null, 'ran', 'skipped') as status,
        reason
    from metric_sets
),

-- A value in words, and the paper's where that is another.
worded as (
    select
        *,
        list_filter([
            {% for name, words in {
                'min_views': 'a floor of {:,} views',
                'very_good_score': 'class A from a score of {:,}',
                'tree_min_leaf': 'leaves of at least {:,} questions',
            }.items() %}
                [
                    format('{{ words }}', {{ name }}),
                    format('{:,}', nullif({{ paper_value(name) }}, {{ name }}))
                ],
            {% endfor %}
            case balance
                when 'four classes' then ['four equal classes', null]
                when 'good against bad' then ['good against bad', 'four equal classes']
            end,
            case when includes_edited then ['edited questions as first written', 'left out'] end,
            case when not is_held_out then ['repeated cross-validation', 'a held-out set'] end,
            {% for study, names in other_settings.items() %}
                {% for name in names %}
                    case
                        when
                            starts_with(name, '{{ study }}')
                            and {{ setting(name) }} <> {{ paper_value(name) }}
                            then ['{{ name }}=' || {{ setting(name) }}, '{{ paper_value(name) }}']
                    end,
                {% endfor %}
            {% endfor %}
        ], lambda part: part[1] is not null) as parts
    from planned
),

ran as (
    select
        name,
        dataset,
        len(list_filter(parts, lambda part: part[2] is not null)) = 0 as is_as_published,
        concat(
            if(dataset = 'viewed', 'It was tested on samples of ', 'It was tested on '),
            format('{:,} questions', sample_size),
            if(is_as_published, ' with the paper''s values', ', and departs from the paper'),
            ': ' || nullif(
                array_to_string(
                    list_transform(parts, lambda part: concat(part[1], ' (not ' || part[2] || ')')),
                    '; '
                ),
                ''
            ),
            '.'
        ) as values_used,
        sample_size,
        min_views,
        very_good_score,
        tree_min_leaf,
        balance,
        includes_edited,
        evaluation,
        variance_factor
    from worded
    where status = 'ran' and evaluation is not null
)

select
    planned.name,
    planned.dataset,
    planned.status,
    planned.reason,
    planned.remedy,
    ran.* exclude (ran.name, ran.dataset)
from planned
left join ran on planned.name = ran.name and planned.dataset = ran.dataset
order by planned.name, planned.dataset
