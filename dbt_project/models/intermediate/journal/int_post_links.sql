{{ config(materialized='view') }}

with links as (
    select * from {{ ref('stg_post_links') }}
),

synced as (
    select
        post_id,
        unnest(original_ids) as related_post_id,
        3 as link_type_id,
        closed_at as created_at
    from {{ ref('int_journal_posts') }}
)

select * exclude (post_link_id) from links
union all by name
select synced.* from synced
anti join links
    on
        synced.post_id = links.post_id
        and synced.related_post_id = links.related_post_id
        and links.link_type_id = 3
