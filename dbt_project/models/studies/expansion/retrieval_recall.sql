with duplicates as (
    select * from {{ ref('int_duplicate_originals') }}
),

neighbours as (
    select * from {{ ref('int_duplicate_neighbours') }}
),

experiment as (
    select * from {{ ref('int_expansion_experiments') }}
    where name = 'retrieval_recall' and status = 'ran'
),

first_finds as (
    select
        neighbours.fields,
        neighbours.ranking,
        min(neighbours.rank)
        filter (where list_contains(duplicates.original_ids, neighbours.similar_question_id))
            as rank
    from neighbours
    inner join duplicates on neighbours.question_id = duplicates.question_id
    group by neighbours.fields, neighbours.ranking, neighbours.question_id
),

counts as (
    select
        first_finds.fields,
        first_finds.ranking,
        depths.k::bigint as k,
        -- A duplicate for which nothing at all was found is a miss too.
        (select count(*) from duplicates) as duplicate_count,
        count(*) filter (where first_finds.rank <= depths.k) as found_count
    from first_finds
    cross join unnest([1, 3, 9]) as depths (k)
    cross join experiment
    group by first_finds.fields, first_finds.ranking, depths.k
)

select
    *,
    {{ share_with_interval('recall', 'found_count', 'duplicate_count') }}
from counts
order by fields, ranking, k
