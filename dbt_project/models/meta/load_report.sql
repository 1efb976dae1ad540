{{ config(materialized='reusable_table') }}

with dump as (
    select * from {{ source('dump', 'dump_tables') }}
),

posts as (
    select
        post_id,
        parent_id
    from {{ ref('stg_posts') }}
),

set_aside as (
    select
        table_name,
        count(*) filter (where reason = 'repeated id') as repeated_ids,
        count(*) filter (where reason = 'made-up post') as made_up_posts,
        string_agg(distinct reason, '; ' order by reason) as reasons
    from {{ source('dump', 'set_aside') }}
    group by all
),

pointers as (
    {% for table in ['votes', 'post_history', 'comments'] %}
        select
            '{{ table }}' as table_name,
            post_id,
            post_id as other_post_id
        from {{ ref('stg_' ~ table) }}
        union all
    {% endfor %}
    select
        'post_links' as table_name,
        post_id,
        related_post_id
    from {{ ref('stg_post_links') }}
    union all
    select
        'posts' as table_name,
        parent_id,
        parent_id as other_post_id
    from posts
),

dangling as (
    select
        pointers.table_name,
        count(*) as row_count
    from pointers
    where
        pointers.post_id not in (select posts.post_id from posts)
        or pointers.other_post_id not in (select posts.post_id from posts)
    group by all
)

select
    dump.table_name,
    dump.source_file,
    dump.rows_read::bigint as rows_read,
    coalesce(set_aside.repeated_ids + set_aside.made_up_posts, 0) as rows_set_aside,
    set_aside.reasons as set_aside_reasons,
    coalesce(set_aside.repeated_ids, 0) as repeated_ids,
    coalesce(set_aside.made_up_posts, 0) as made_up_posts,
    coalesce(dangling.row_count, 0) as rows_of_missing_posts
from dump
left join set_aside on dump.table_name = set_aside.table_name
left join dangling on dump.table_name = dangling.table_name
order by dump.table_name
