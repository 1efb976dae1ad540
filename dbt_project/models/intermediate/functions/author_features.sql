with questions as (
    select
        question_id,
        author_id,
        asked_at,
        joined_at,
        asked_since,
        last_asked_at,
        {{ is_record_whole() }} as is_record_whole
    from query_table(src)
),

record as (
    select * from {{ ref('int_author_record') }}
    where author_id in (select questions.author_id from questions)
),

newest_accounts as (
    select * from {{ ref('int_newest_accounts') }}
)

select
    questions.question_id,
    greatest(0, epoch(
        questions.asked_at
        - least(record.first_seen_at, questions.joined_at, questions.last_asked_at)
    ) / 86400) as days_on_site,
    100 * greatest(
        0,
        1 - coalesce(
            record.account_number,
            case when newest_accounts.is_by_id then questions.author_id end
        ) / greatest(newest_accounts.newest_number, 1)
    ) as account_seniority,
    record.author_id is not null or questions.joined_at is not null or (
        newest_accounts.is_by_id and questions.author_id between 1 and newest_accounts.newest_number
    ) as is_author_known,
    coalesce(record.asked, 0) + questions.asked_since as earlier_questions,
    coalesce(nullif(record.answered, 0), case when questions.is_record_whole then 0 end)
        as earlier_answers,
    coalesce(nullif(record.bad, 0), case when questions.asked_since = 0 then 0 end)
        as earlier_bad_questions,
    100 * record.bad / nullif(record.asked, 0) as earlier_bad_percentage,
    epoch(questions.asked_at - greatest(record.last_asked_at, questions.last_asked_at)) / 86400
        as days_since_last_question
from questions
asof left join record
    on questions.author_id = record.author_id and questions.asked_at > record.known_after
asof left join newest_accounts on questions.asked_at > newest_accounts.known_after
where questions.author_id is not null
