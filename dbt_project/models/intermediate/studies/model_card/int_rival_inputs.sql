{{ config(materialized='view') }}

with questions as (
    select * exclude (title, prose, code) from {{ ref('int_risk_inputs') }}
    where split <> 'new'
),

-- The stored neighbours are those of the paper's best search: the title, by BM25, in whole texts.
neighbours as (
    select
        question_id,
        list(similar_question_id order by rank) as neighbour_ids
    from {{ ref('int_similar_questions') }}
    where rank <= {{ best_expansion('k') }}
    group by question_id
)

select
    questions.*,
    coalesce(neighbours.neighbour_ids, []) as neighbour_ids,
    {{ best_expansion('ngram') }} as ngram
from questions
left join neighbours on questions.question_id = neighbours.question_id
