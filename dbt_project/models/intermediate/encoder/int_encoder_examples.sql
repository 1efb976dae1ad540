with chosen as (
    select question_id from {{ ref('int_encoder_inputs') }}
    where period < 4
    order by {{ shuffle_key('question_id', 0) }}
    limit {{ setting('encoder_questions') }}
)

select inputs.*
from {{ ref('int_encoder_inputs') }} as inputs
semi join chosen on inputs.question_id = chosen.question_id
