{{ config(parameters='src, neighbours') }}

with pairs as (
    select
        found.*,
        questions.asked_at
    from query_table(neighbours) as found
    inner join query_table(src) as questions on found.question_id = questions.question_id
),

changes as (
    select * from {{ ref('int_verdict_changes') }}
    where question_id in (select pairs.similar_question_id from pairs)
)

select
    pairs.question_id,
    pairs.similarity,
    coalesce(changes.bad_change = 1, false) as is_bad_so_far
from pairs
asof left join changes
    on pairs.similar_question_id = changes.question_id and pairs.asked_at > changes.known_after
