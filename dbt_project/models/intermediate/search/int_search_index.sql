select
    concat(count(*), '-', sum(hash(question_id, asked_at, title, prose, code, tags)))
        as fingerprint
from {{ ref('int_question_text') }}
