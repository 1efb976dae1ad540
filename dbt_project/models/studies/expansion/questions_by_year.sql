with questions as (
    select * from {{ ref('questions') }}
)

select
    year(asked_at) as year,
    count(*) filter (where score < 0) as negative_count,
    count(*) filter (where score = 0) as zero_count,
    count(*) filter (where score > 0) as positive_count
from questions
where has_text and score is not null
group by all
order by year
