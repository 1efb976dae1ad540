select
    method,
    flagged::bigint as flagged,
    flagged_share,
    {{ share_with_interval('precision', 'caught', 'flagged') }},
    recall,
    false_alarm_rate
from {{ ref('int_test_cutoffs') }}
qualify row_number() over (partition by method, ceil(flagged_share * 200) order by score) = 1
order by method, flagged
