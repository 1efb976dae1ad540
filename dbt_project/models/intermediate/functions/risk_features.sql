{{ config(parameters='src, neighbours') }}

select
    questions.question_id,
    questions.asked_at,
    questions.author_id,
    epoch(questions.asked_at) / 86400 as asked_day,
    questions.title,
    questions.prose,
    questions.code,
    coalesce(array_to_string(questions.tags, ' '), '') as tags,
    metrics.* exclude (question_id),
    structure.* exclude (question_id),
    authors.* exclude (question_id),
    tag_records.* exclude (question_id),
    neighbourhoods.* exclude (question_id)
from query_table(src) as questions
inner join {{ ref('metrics_of') }}(src) as metrics on questions.question_id = metrics.question_id
inner join {{ ref('structure_features') }}(src) as structure
    on questions.question_id = structure.question_id
left join {{ ref('author_features') }}(src) as authors
    on questions.question_id = authors.question_id
left join {{ ref('tag_features') }}(src) as tag_records
    on questions.question_id = tag_records.question_id
left join {{ ref('neighbour_features') }}(src, neighbours) as neighbourhoods
    on questions.question_id = neighbourhoods.question_id
