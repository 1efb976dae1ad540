with recent as (
    select * from {{ ref('int_recent_questions') }}
    -- With too few examples this table is empty, and so is every table of the risk model.
    where {{ experiment_ran('risk') }}
),

labels as (
    select * from {{ ref('int_question_labels') }}
),

tidied as (
    select * from {{ ref('int_tidied_questions') }}
),

-- risk_features reads this by its name.
recent_questions as (  -- noqa: ST03
    select * from {{ ref('int_counted_questions') }}
    where
        question_id in (select recent.question_id from recent)
        and question_id not in (select tidied.question_id from tidied)
    union all by name
    select * from tidied
),

features as (
    select *
    from {{ ref('risk_features') }}('recent_questions', '{{ ref("int_similar_questions") }}')
),

meanings as (
    select *
    from {{ ref('meaning_features') }}('recent', '{{ ref("int_nearest_in_meaning") }}')
),

-- No model reads this. It keeps a reason from contradicting the list of similar questions.
listed as (
    select
        found.question_id,
        count_if(labels.is_bad)::integer as listed_bad_neighbours
    from {{ ref('int_similar_questions') }} as found
    inner join labels on found.similar_question_id = labels.question_id
    group by found.question_id
)

select
    features.* exclude (features.title, features.prose, features.code) replace (
        -- int_question_metrics already holds the other questions' metrics.
        {% for metric in metric_names() %}
            case when tidied.question_id is not null then features.{{ metric }} end
                as {{ metric }}{{ ',' if not loop.last }}
        {% endfor %}
    ),
    meanings.* exclude (meanings.question_id),
    listed.listed_bad_neighbours,
    recent.split,
    recent.is_bad,
    case when labels.is_settled then labels.is_duplicate end as is_duplicate,
    case when recent.is_bad then coalesce({{ problem_of('labels') }}, 'other') end as problem
from features
inner join recent on features.question_id = recent.question_id
inner join labels on features.question_id = labels.question_id
left join tidied on features.question_id = tidied.question_id
left join meanings on features.question_id = meanings.question_id
left join listed on features.question_id = listed.question_id
order by features.question_id
