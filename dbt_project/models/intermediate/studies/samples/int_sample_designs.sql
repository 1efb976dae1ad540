-- Far above the paper's sizes. Larger samples would cost memory and sharpen nothing.
{% set most_per_class = 100000 %}

with questions as (
    select * from {{ ref('int_questions') }}
    -- An edit answers the votes, so an edited question can be used only as it was first written.
    where has_text and (is_text_as_asked or not is_edited)
),

scenarios as (
    select * from {{ ref('int_scenarios') }}
),

-- Class A goes no lower than 2, so that it stays above class B.
scores as (
    select unnest(generate_series(2, {{ paper_value('very_good_score') }})) as very_good_score
    union
    select {{ setting('very_good_score') }} as very_good_score
),

class_sizes as (
    select
        scores.very_good_score,
        questions.is_settled,
        questions.is_edited,
        {{ class_of('scores.very_good_score', 'questions.') }} as class,
        count(*) as size
    from questions
    cross join scores
    group by all
),

balances (dataset, balance, most_to_train, keeps_held_out) as (
    values
    {% for dataset, balance, classes in [
        ('extremes', 'A against D', 1),
        ('graded', 'four classes', 1),
        ('graded', 'good against bad', 2),
    ] %}
            (
                '{{ dataset }}',
                '{{ balance }}',
                {{ classes }} * {{ setting(dataset ~ '_train_size') }},
                {{ setting_is_chosen(dataset ~ '_train_size') }}
            ){{ ',' if not loop.last }}
    {% endfor %}
),

options as (
    select
        scenarios.takes_unsettled,
        scenarios.frees_settings,
        balances.*,
        scores.very_good_score,
        {% for class in 'ABCD' %}
            coalesce(sum(class_sizes.size) filter (where class_sizes.class = '{{ class }}'), 0)
                as {{ class | lower }},
        {% endfor %}
        edits.includes_edited
    from scenarios
    cross join balances
    cross join unnest([false, true]) as edits (includes_edited)
    inner join scores
        on
            scores.very_good_score = {{ setting('very_good_score') }}
            or not {{ setting_is_chosen('very_good_score') }}
            or (scenarios.frees_settings and balances.dataset = 'extremes')
    left join class_sizes
        on
            scores.very_good_score = class_sizes.very_good_score
            and (class_sizes.is_settled or scenarios.takes_unsettled)
            and (edits.includes_edited or not class_sizes.is_edited)
    group by all
),

sized as (
    select
        *,
        if(dataset = 'extremes', a, a + b) as good_count,
        if(dataset = 'extremes', d, c + d) as bad_count,
        if(balance = 'four classes', 2, 1) as classes_a_kind,
        if(balance = 'four classes', least(a, b, c, d), least(good_count, bad_count)) as class_size,
        class_size // 2 * classes_a_kind >= {{ fewest_studied() }} as can_be_halved,
        -- The order of relaxing. The leaf size comes second, but it changes no sample.
        case
            when includes_edited then 4
            when balance = 'good against bad' then 3
            when very_good_score <> {{ setting('very_good_score') }} then 1
            else 0
        end as step
    from options
),

-- The earliest step that can be halved into a training and a test set, and within it the largest
-- sample. If none can, the largest of all is cross-validated.
chosen as (
    select
        *,
        can_be_halved or keeps_held_out as is_held_out,
        if(is_held_out, least(most_to_train, class_size // 2), 0) as train_size,
        least({{ most_per_class }}, class_size - train_size) as test_size
    from sized
    qualify row_number() over (
        partition by takes_unsettled, frees_settings, dataset
        order by
            if(can_be_halved, step, null) asc nulls last,
            class_size * classes_a_kind desc,
            step asc,
            balance asc,
            abs(very_good_score - {{ setting('very_good_score') }}) asc,
            very_good_score desc
    ) = 1
),

by_date as (
    select
        takes_unsettled,
        frees_settings,
        least({{ most_per_class }}, older_bad, older_good) as older_each,
        least(newest_bad, newest_good) as newest_each,
        older_good + newest_good as good_count,
        older_bad + newest_bad as bad_count
    from scenarios
),

designs as (
    select
        takes_unsettled,
        frees_settings,
        dataset,
        balance,
        very_good_score,
        includes_edited,
        is_held_out,
        step > 0 or not is_held_out as is_relaxed,
        good_count,
        bad_count,
        train_size,
        test_size,
        train_size * classes_a_kind as train_each,
        test_size * classes_a_kind as test_each
    from chosen
    union all by name
    select
        * exclude (older_each, newest_each),
        'forward' as dataset,
        true as is_held_out,
        false as is_relaxed,
        older_each as train_size,
        older_each as train_each,
        newest_each as test_each
    from by_date
    union all by name
    -- Cross-validation cannot keep the order of time, so it gets a dataset of another name.
    select
        * exclude (older_each, newest_each),
        'mixed' as dataset,
        false as is_held_out,
        true as is_relaxed,
        0 as train_size,
        least({{ most_per_class }}, good_count, bad_count) as test_size,
        0 as train_each,
        test_size as test_each
    from by_date
    where older_each < {{ fewest_studied() }} or newest_each < {{ fewest_measured() }}
)

select * from designs
inner join scenarios using (takes_unsettled, frees_settings)
