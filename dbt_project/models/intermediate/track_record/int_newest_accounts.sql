with highest_ids as (
    select
        created_at as known_after,
        max(max(owner_user_id)) over (order by created_at rows unbounded preceding) as newest_id
    from {{ ref('stg_posts') }}
    group by created_at
)

select
    min(known_after) as known_after,
    newest_id
from highest_ids
where newest_id is not null
group by newest_id
order by newest_id
