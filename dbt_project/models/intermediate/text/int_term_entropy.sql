with spread as (
    select * from {{ ref('int_term_spread') }}
),

posts as (
    select
        (select count(*) from {{ ref('int_question_text') }})
        + (
            select count(*) from {{ ref('stg_posts') }} as answers
            where answers.post_type_id = 2
        ) as post_count
),

totals as (
    select
        term,
        sum(uses) as total_uses,
        sum(weighted_uses) / 1e6 as total_weighted_uses
    from spread
    group by term
    -- A term in one post has no entropy, and most terms are in one post.
    having sum(posts) > 1
)

select
    totals.term,
    -- The entropy of the shares c / C is ln C - (sum of c ln c) / C.
    (ln(totals.total_uses) - totals.total_weighted_uses / totals.total_uses)
    / ln(posts.post_count) as entropy
from totals
cross join posts
order by totals.term
