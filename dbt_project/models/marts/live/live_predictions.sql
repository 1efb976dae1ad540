select * exclude (is_learnt_from) from {{ ref('live_outcomes') }}()
order by question_id
