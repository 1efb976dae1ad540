{{ config(materialized='plain_table') }}

with landmarks as (
    select [post_id, floor(epoch(created_at))::bigint] as pair
    from {{ ref('stg_posts') }}
    where post_type_id = 1
    order by post_id
    limit 50
)

select
    site.site_id,
    site.site as name,
    {{ setting('site') }} is not null as is_named_by_user,
    site.is_synthetic,
    site.site_url,
    dump.last_question_at as newest_in_dump,
    site.watch_days,
    {{ setting('reviews_per_day') }} as reviews_per_day,
    dump.keeps_join_dates as knows_join_dates,
    (select coalesce(list(landmarks.pair order by landmarks.pair), []) from landmarks) as landmarks
from {{ ref('int_site') }} as site
cross join {{ ref('int_dump_extent') }} as dump
