with questions as (
    select
        features.question_id,
        features.asked_at,
        features.split,
        features.is_duplicate,
        features.problem,
        backtest.duplicate_risk,
        backtest.plain_duplicate_log_odds,
        backtest.problems[1] as likeliest
    from {{ ref('int_risk_features') }} as features
    inner join {{ ref('int_risk_backtest') }} as backtest
        on features.question_id = backtest.question_id
),

test as (
    select * from questions
    where split = 'test'
),

originals as (
    select
        links.question_id,
        links.target_id
    from {{ ref('int_question_links') }} as links
    inner join test on links.question_id = test.question_id
    inner join {{ ref('questions') }} as targets on links.target_id = targets.question_id
    where links.is_duplicate and test.asked_at > targets.asked_at
),

best_ranks as (
    select
        originals.question_id,
        min(candidates.rank) as own_rank,
        min(found.rank) as search_rank
    from originals
    left join {{ ref('duplicate_candidates') }} as candidates
        on
            originals.question_id = candidates.question_id
            and originals.target_id = candidates.original_question_id
    left join {{ ref('similar_questions') }} as found
        on
            originals.question_id = found.question_id
            and originals.target_id = found.similar_question_id
    group by originals.question_id
),

commonest as (
    select problem from questions
    where split = 'train' and problem is not null
    group by problem
    order by count(*) desc, problem asc
    limit 1
),

trials as (
    {% for measure, depth in [('original_first', 1), ('original_in_top_9', 9)] %}
        select
            '{{ measure }}' as measure,
            unnest(['askgrade', 'text_search']) as method,
            unnest([own_rank, search_rank]) <= {{ depth }} as is_right
        from best_ranks
        union all
    {% endfor %}
    {% for measure in ['problem_right', 'likely_problem_right'] %}
        select
            '{{ measure }}' as measure,
            unnest(['askgrade', 'commonest_guess']) as method,
            unnest([test.likeliest['problem'], commonest.problem]) = test.problem as is_right
        from test
        cross join commonest
        where
            test.problem is not null
            and test.likeliest['is_likely'] {{ 'is not null' if loop.first }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

counts as (
    select
        measure,
        method,
        count(*) as questions,
        count(*) filter (where is_right) as hits
    from trials
    group by all
),

duplicate_scores as (
    select
        unnest(['askgrade', 'tf_idf']) as method,
        unnest([duplicate_risk, plain_duplicate_log_odds]) as score,
        is_duplicate as is_bad
    from test
),

areas as (
    {{ roc_auc('duplicate_scores', 'score', ['method']) }}
),

scores as (
    select
        measure,
        method,
        questions,
        {{ share_with_interval('score', 'hits', 'questions') }}
    from counts
    union all
    select
        'duplicate_roc_auc' as measure,
        method,
        bad_count as questions,
        roc_auc as score,
        roc_auc_low as score_low,
        roc_auc_high as score_high
    from areas
)

select * from scores
order by measure, method
