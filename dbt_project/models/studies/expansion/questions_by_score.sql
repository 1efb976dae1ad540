with questions as (
    select * from {{ ref('questions') }}
)

select
    case sign(questions.score)
        when -1 then 'negative'
        when 0 then 'zero'
        when 1 then 'positive'
    end as score_sign,
    count(*) as question_count,
    count(*) filter (where coalesce(questions.view_count, 0) >= {{ setting('min_views') }})
        as viewed_count
from questions
where questions.has_text and questions.score is not null
group by all
order by min(questions.score)
