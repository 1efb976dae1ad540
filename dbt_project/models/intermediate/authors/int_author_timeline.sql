{% set vote_types = {
    'accepted_by_originator_votes': 1, 'up_votes': 2, 'down_votes': 3, 'offensive_votes': 4,
    'favorite_votes': 5, 'bounty_start_votes': 8, 'bounty_end_votes': 9, 'deletion_votes': 10,
    'undeletion_votes': 11, 'spam_votes': 12, 'moderator_review_votes': 15,
    'approved_edit_suggestions': 16,
} %}
{% set counts = vote_types | list + [
    'close_votes', 'reopen_votes', 'total_badges', 'question_badges_count', 'answer_badges_count',
] %}

with votes as (
    select * from {{ ref('int_dated_votes') }}
),

closings as (
    select * from {{ ref('int_closings') }}
),

posts as (
    select * from {{ ref('int_posts') }}
),

badges as (
    select * from {{ ref('stg_badges') }}
),

badge_kinds as (
    select * from {{ ref('badge_kinds') }}
),

events as (
    select
        author_id,
        known_after,
        {% for name, type_id in vote_types.items() %}
            if(vote_type_id = {{ type_id }}, vote_count, 0) as {{ name }}
            {%- if not loop.last %},{% endif %}
        {% endfor %}
    from votes
    where vote_type_id not in (10, 11, 15) or post_type_id = 1
    union all by name
    select
        posts.owner_user_id as author_id,
        greatest(closings.happened_at, posts.created_at) as known_after,
        closings.is_closing::integer as close_votes,
        (not closings.is_closing)::integer as reopen_votes
    from closings
    inner join posts on closings.question_id = posts.post_id
    where closings.happened_at is not null
    union all by name
    select
        badges.user_id as author_id,
        badges.awarded_at as known_after,
        1 as total_badges,
        (badge_kinds.badge_kind = 'question')::integer as question_badges_count,
        (badge_kinds.badge_kind = 'answer')::integer as answer_badges_count
    from badges
    left join badge_kinds on badges.badge_name = badge_kinds.badge_name
)

-- Running totals make each question one look-up, however many votes its author has.
select
    author_id,
    known_after,
    {% for name in counts %}
        coalesce(sum(sum({{ name }})) over so_far, 0)::integer as {{ name }}
        {%- if not loop.last %},{% endif %}
    {% endfor %}
from events
where author_id is not null and known_after is not null
group by author_id, known_after
window so_far as (partition by author_id order by known_after rows unbounded preceding)
order by author_id, known_after
