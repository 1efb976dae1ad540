{{ config(materialized='reusable_table') }}

with uses as (
    select unnest(tags) as tag from {{ ref('int_question_text') }}
    union all
    select unnest(tags) as tag from {{ ref('stg_posts') }}
    union all
    select tag from {{ ref('stg_tags') }}
)

select
    tag,
    count(*) as uses
from uses
where tag is not null
group by tag
order by tag
