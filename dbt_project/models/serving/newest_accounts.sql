select * from {{ ref('int_newest_accounts') }}
