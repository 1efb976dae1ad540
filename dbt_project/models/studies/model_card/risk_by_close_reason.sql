with predictions as (
    select * from {{ ref('int_test_risks') }}
    where is_bad and is_flagged is not null
),

questions as (
    select * from {{ ref('questions') }}
)

select
    predictions.method,
    coalesce({{ problem_of('questions') }}, 'closed, no reason on record') as close_reason,
    count(*) as bad_count,
    count_if(predictions.is_flagged)::bigint as caught,
    {{ share_with_interval('recall', 'count_if(predictions.is_flagged)', 'count(*)') }}
from predictions
inner join questions on predictions.question_id = questions.question_id
group by all
order by all
