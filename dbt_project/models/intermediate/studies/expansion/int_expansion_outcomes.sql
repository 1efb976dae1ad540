{{ config(materialized='view') }}

with grid as (
    select * from {{ ref('int_expansion_grid') }}
),

samples as (
    select * from {{ ref('int_expansion_samples') }}
),

links as (
    select * from {{ ref('int_expansion_links') }}
),

pool as (
    select * from {{ ref('int_expansion_pool') }}
),

naive_bayes as (
    select * from {{ ref('int_expansion_predictions') }}
),

-- As the paper words them: bad by a majority of the neighbours, or unless their scores sum above 0.
by_neighbours as (
    select
        grid.configuration_id,
        samples.sample,
        samples.question_id,
        case grid.method
            when 'knn' then coalesce(sum(sign(pool.score)), 0) < 0
            when 'score_sum' then coalesce(sum(pool.score), 0) <= 0
        end as predicts_bad
    from samples
    inner join grid on grid.method in ('knn', 'score_sum')
    left join links
        on
            grid.configuration_id = links.configuration_id
            and samples.sample = links.sample
            and samples.question_id = links.question_id
    left join pool on links.similar_question_id = pool.question_id
    group by grid.configuration_id, grid.method, samples.sample, samples.question_id
),

predictions as (
    select * from naive_bayes
    union all by name
    select * from by_neighbours
)

select
    grid.method,
    grid.fields,
    grid.ranking,
    grid.k,
    predictions.ngram,
    grid.with_answers,
    samples.sample,
    samples.question_id,
    samples.is_bad,
    predictions.predicts_bad
from predictions
inner join grid on predictions.configuration_id = grid.configuration_id
inner join samples
    on predictions.sample = samples.sample and predictions.question_id = samples.question_id
