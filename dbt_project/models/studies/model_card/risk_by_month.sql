with predictions as (
    select
        *,
        date_trunc('month', asked_at)::date as month
    from {{ ref('int_test_risks') }}
),

months as (
    select
        method,
        month,
        count(*) as questions,
        count_if(is_bad)::bigint as bad_count,
        avg(chance)::double as mean_risk
    from predictions
    group by all
),

areas as (
    {{ roc_auc('predictions', 'score', ['method', 'month']) }}
)

select
    months.*,
    areas.roc_auc,
    areas.roc_auc_low,
    areas.roc_auc_high
from months
left join areas
    on
        months.method = areas.method
        and months.month = areas.month
        and months.questions >= {{ fewest_measured() }}
        and least(areas.bad_count, areas.good_count) >= 5
order by months.method, months.month
