with candidates as (
    select * from {{ ref('int_sample_candidates') }}
),

experiments as (
    select * from {{ ref('int_first_paper_experiments') }}
)

select *
from candidates
where dataset in (select experiments.dataset from experiments where experiments.status = 'ran')
order by dataset, role, question_id
