{{ config(materialized='ephemeral') }}

with questions as (
    select * from {{ ref('int_questions') }}
    where has_text
),

scenarios as (
    select * from {{ ref('int_scenarios') }}
),

floors as (
    select unnest([1000, 500, 200, 100, 50, 20, 10, 0]) as min_views
    union
    select {{ setting('min_views') }} as min_views
),

viewed as (
    select
        floors.min_views,
        questions.is_settled,
        count(*) filter (where questions.score < 0) as bad,
        count(*) filter (where questions.score > 0) as good
    from questions
    inner join floors on coalesce(questions.view_count, 0) >= floors.min_views
    group by all
),

options as (
    select
        scenarios.takes_unsettled,
        scenarios.frees_settings,
        scenarios.is_built,
        floors.min_views,
        coalesce(sum(viewed.bad), 0)::bigint as bad_count,
        coalesce(sum(viewed.good), 0)::bigint as good_count,
        least(bad_count, good_count) >= {{ fewest_studied() }} as can_run,
        least({{ setting('expansion_sample_size') }} // 2, bad_count, good_count) as class_size
    from scenarios
    inner join floors
        on
            floors.min_views = {{ setting('min_views') }}
            or (
                floors.min_views < {{ setting('min_views') }}
                and (scenarios.frees_settings or not {{ setting_is_chosen('min_views') }})
            )
    left join viewed
        on floors.min_views = viewed.min_views and (viewed.is_settled or scenarios.takes_unsettled)
    group by
        scenarios.takes_unsettled, scenarios.frees_settings, scenarios.is_built, floors.min_views
)

-- The floor stays if the study can run above it. Otherwise it falls until the samples are full,
-- or to zero.
select * from options
qualify row_number() over (
    partition by takes_unsettled, frees_settings
    order by
        can_run and min_views = {{ setting('min_views') }} desc,
        if(can_run and class_size = {{ setting('expansion_sample_size') }} // 2, min_views, null)
        desc nulls last,
        min_views asc
) = 1
