with posts as (
    select * from {{ ref('stg_posts') }}
),

-- Answers are tried in the paper's best configuration only.
neighbours as (
    select * from {{ ref('int_expansion_neighbours') }}
    where
        fields = {{ best_expansion('fields') }}
        and ranking = {{ best_expansion('ranking') }}
        and rank <= {{ best_expansion('k') }}
)

select
    posts.parent_id as question_id,
    string_agg(posts.body, ' ' order by posts.post_id) as answers_html
from posts
semi join neighbours on posts.parent_id = neighbours.similar_question_id
where posts.post_type_id = 2 and posts.deleted_at is null and posts.body != ''
group by posts.parent_id
