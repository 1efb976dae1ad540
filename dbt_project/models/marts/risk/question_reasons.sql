with parts as (
    select
        question_id,
        generate_subscripts(reasons, 1) as rank,
        unnest(reasons, recursive := true)
    from {{ ref('int_all_risks') }}
)

select * from parts
order by question_id, rank
