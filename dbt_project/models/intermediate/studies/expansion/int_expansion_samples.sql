with pool as (
    select * from {{ ref('int_expansion_pool') }}
),

plan as (
    select * from {{ ref('int_expansion_plan') }}
),

draws as (
    select
        unnest(generate_series(1, {{ setting('expansion_samples') }})) as sample,
        {{ setting('seed') }} as seed,
        {{ setting('folds') }} as folds,
        class_size
    from plan
    where is_built and can_run
),

shuffled as (
    select
        draws.sample,
        draws.folds,
        draws.class_size,
        pool.question_id,
        pool.is_bad,
        row_number() over (
            partition by draws.sample, pool.is_bad
            order by {{ shuffle_key('pool.question_id', "concat(draws.seed, '-', draws.sample)") }}
        ) as place
    from pool
    cross join draws
)

select
    sample,
    question_id,
    is_bad,
    place % folds as fold
from shuffled
where place <= class_size
order by sample, question_id
