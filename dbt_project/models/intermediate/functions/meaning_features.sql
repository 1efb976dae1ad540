{{ config(parameters='src, nearest') }}

-- neighbour_standings reads this by its name.
with near_in_meaning as (  -- noqa: ST03
    select
        question_id,
        unnest(nearest_ids) as similar_question_id,
        unnest(nearest_cosines) as similarity
    from query_table(nearest)
),

-- The nearest count most. The step of 0.1 was chosen on a time split inside `train`. Decimals add
-- up to the same total in any order.
weighted as (
    select
        question_id,
        is_bad_so_far,
        similarity::decimal(9, 6) as similarity,
        exp((similarity - 1) / 0.1)::decimal(18, 15) as weight
    from {{ ref('neighbour_standings') }}(src, 'near_in_meaning')
),

summed as (
    select
        question_id,
        (100 * sum(case when is_bad_so_far then weight else 0 end)::double / sum(weight))::float
            as bad_percentage_in_meaning,
        max(similarity)::float as nearest_meaning,
        avg(similarity)::float as usual_meaning
    from weighted
    group by question_id
)

select
    questions.question_id,
    summed.* exclude (summed.question_id)
from query_table(src) as questions
left join summed on questions.question_id = summed.question_id
