{{ config(materialized='view') }}

with questions as not materialized (
    select * from {{ ref('int_posts') }}
    where post_type_id = 1
),

history as not materialized (
    select * from {{ ref('stg_post_history') }}
    where post_history_type_id in (1, 2, 3) and text is not null
),

-- A merged or migrated question can have two first revisions. Ids are chosen before any text is
-- read, which keeps the text out of the aggregate's memory.
first_revisions as (
    select
        post_id,
        {% for type_id, part in [(1, 'title'), (2, 'body'), (3, 'tags')] %}
            min_by(post_history_id, (created_at, post_history_id))
            filter (where post_history_type_id = {{ type_id }}) as {{ part }}_id
            {%- if not loop.last %},{% endif %}
        {% endfor %}
    from {{ ref('stg_post_history') }}
    where post_history_type_id in (1, 2, 3) and text is not null
    group by post_id
),

headings as (
    select
        questions.post_id as question_id,
        questions.created_at as asked_at,
        questions.owner_user_id as author_id,
        coalesce(titles.text, questions.title) as title,
        coalesce({{ tag_list('first_tags.text') }}, questions.tags, []) as tags,
        questions.joined_at,
        first_revisions.body_id
    from questions
    left join first_revisions on questions.post_id = first_revisions.post_id
    left join history as titles
        on first_revisions.title_id = titles.post_history_id and titles.post_history_type_id = 1
    left join history as first_tags
        on
            first_revisions.tags_id = first_tags.post_history_id
            and first_tags.post_history_type_id = 3
),

-- without_notices reads this by its name.
written as (  -- noqa: ST03
    select
        headings.* exclude (headings.body_id),
        history.text as body,
        true as is_markdown,
        true as is_as_asked
    from history
    inner join headings on history.post_history_id = headings.body_id
    union all
    select
        headings.* exclude (headings.body_id),
        questions.body,
        questions.is_markdown,
        questions.is_as_asked
    from questions
    inner join headings on questions.post_id = headings.question_id
    where headings.body_id is null
)

select
    * replace (coalesce(title, '') as title),
    -- Only a synced question that is scored before a build has these.
    0 as asked_since,
    null::timestamp as last_asked_at
from {{ ref('without_notices') }}('written')
where title is not null or body is not null
