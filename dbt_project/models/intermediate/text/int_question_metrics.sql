select * from {{ ref('metrics_of') }}('{{ ref("int_counted_questions") }}')
order by question_id
