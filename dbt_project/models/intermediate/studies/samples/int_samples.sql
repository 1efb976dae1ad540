with candidates as (
    select * from {{ ref('int_sample_candidates') }}
),

experiments as (
    select * from {{ ref('int_first_paper_experiments') }}
    where status = 'ran'
)

select
    candidates.dataset,
    candidates.role,
    candidates.question_id,
    candidates.is_bad,
    candidates.quality_class,
    candidates.focus_tag
from candidates
semi join experiments on candidates.dataset = experiments.dataset
order by candidates.dataset, candidates.role, candidates.question_id
