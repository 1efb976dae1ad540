with ranked as (
    select
        *,
        ntile(10) over (partition by method order by score, question_id) as decile
    from {{ ref('int_test_risks') }}
)

select
    method,
    decile,
    count(*) as questions,
    count_if(is_bad)::bigint as bad_count,
    avg(chance)::double as mean_risk,
    {{ share_with_interval('bad_rate', 'count_if(is_bad)', 'count(*)') }}
from ranked
group by method, decile
order by method, decile
