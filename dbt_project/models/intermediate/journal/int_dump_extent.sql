with posts as not materialized (
    select * from {{ source('dump', 'posts') }}
),

ends as (
    select
        count(*) = 0 as is_empty,
        max("CreationDate") as last_post_at,
        max("CreationDate") filter (where "PostTypeId" = 1) as last_question_at
    from posts
)

select
    ends.last_post_at,
    ends.last_question_at,
    {% for name, column in [('bodies', 'Body'), ('tags', 'Tags')] %}
        ends.is_empty or exists (
            select 1 from posts
            where posts."{{ column }}" is not null
        ) as keeps_{{ name }},
    {% endfor %}
    ends.is_empty or exists (select 1 from {{ source('dump', 'users') }}) as keeps_join_dates
from ends
