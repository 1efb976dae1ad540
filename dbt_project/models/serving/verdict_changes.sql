select * from {{ ref('int_verdict_changes') }}
