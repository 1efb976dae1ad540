{{ config(materialized='view') }}

with grid as (
    select * from {{ ref('int_expansion_grid') }}
),

samples as (
    select * from {{ ref('int_expansion_samples') }}
),

neighbours as (
    select * from {{ ref('int_expansion_neighbours') }}
)

select
    grid.configuration_id,
    samples.sample,
    samples.question_id,
    neighbours.similar_question_id,
    grid.with_answers is true as with_answers
from samples
inner join neighbours on samples.question_id = neighbours.question_id
inner join grid
    on
        neighbours.fields = grid.fields
        and neighbours.ranking = grid.ranking
        and neighbours.rank <= grid.k
