{{ config(materialized='view') }}

with samples as (
    select * from {{ ref('int_expansion_samples') }}
),

links as (
    select * from {{ ref('int_expansion_links') }}
),

texts as (
    select * from {{ ref('int_question_text') }}
),

answers as (
    select * from {{ ref('int_expansion_answers') }}
),

needed as (
    select
        question_id,
        false as with_answers
    from samples
    union
    select
        similar_question_id as question_id,
        with_answers
    from links
)

select
    needed.question_id,
    needed.with_answers,
    concat_ws(' ', texts.title, texts.prose, texts.code) as text,
    case when needed.with_answers then answers.answers_html end as answers_html
from texts
inner join needed on texts.question_id = needed.question_id
left join answers on needed.question_id = answers.question_id
