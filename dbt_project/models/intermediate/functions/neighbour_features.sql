{{ config(parameters='src, neighbours') }}

select
    question_id,
    count_if(is_bad_so_far)::integer as bad_neighbours,
    max(similarity) as nearest_similarity
from {{ ref('neighbour_standings') }}(src, neighbours)
group by question_id
