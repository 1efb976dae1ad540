select
    user_id as author_id,
    badge_name as tag,
    min(awarded_at) as known_after
from {{ ref('stg_badges') }}
-- Old dumps do not say which badges are for tags. Tags are in lower case, and no other badge is.
where coalesce(is_tag_based, badge_name = lower(badge_name))
group by all
order by all
