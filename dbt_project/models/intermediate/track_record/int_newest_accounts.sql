with accounts as (
    select * from {{ ref('int_accounts') }}
),

highest_numbers as (
    select
        known_after,
        is_by_id,
        max(max(account_number)) over (order by known_after rows unbounded preceding)
            as newest_number
    from accounts
    group by known_after, is_by_id
)

select
    min(known_after) as known_after,
    newest_number,
    is_by_id
from highest_numbers
group by newest_number, is_by_id
order by newest_number
