{{ config(
    materialized='table_function',
    parameters="per_day, journal := 'raw.journal'",
    persist_docs={'relation': false, 'columns': false}
) }}

with risks as (
    select * from {{ ref('given_risks') }}(journal := journal)
),

synced as (
    select * from {{ ref('journal_facts') }}(journal)
),

questions as (
    select * from {{ ref('int_questions') }}
),

stored_risks as (
    select * from {{ ref('int_new_risks') }}
),

originals as (
    select * from {{ ref('int_originals') }}
    where question_id in (select stored_risks.question_id from stored_risks)
),

site as (
    select
        *,
        greatest(
            (select max(risks.asked_at) from risks),
            (select dump.last_post_at from {{ ref('int_dump_extent') }} as dump)
        ) - to_days(watch_days::integer) as waiting_from
    from {{ ref('int_site') }}
),

waiting as (
    select
        risks.*,
        coalesce(questions.title, synced.title) as title,
        coalesce(synced.tags, questions.tags) as tags,
        coalesce(synced.link, site.site_url || '/q/' || risks.question_id) as link,
        coalesce(synced.author_name, 'user' || questions.author_id) as author_name,
        coalesce(synced.author_link, site.site_url || '/users/' || questions.author_id)
            as author_link,
        synced.given_score,
        coalesce(
            from_json(
                synced.given_score -> 'reasons',
                '[{"topic": "text", "reason": "text", "effect": "double", "advice": "text",'
                || ' "phrases": ["text"]}]'
            ),
            stored_risks.reasons
        ) as reasons,
        coalesce((synced.given_score ->> 'duplicate_risk')::double, stored_risks.duplicate_risk)
            as duplicate_risk,
        coalesce(
            (synced.given_score ->> 'is_likely_duplicate')::boolean,
            stored_risks.is_likely_duplicate,
            false
        ) as is_likely_duplicate,
        case
            when synced.given_score is null then originals.originals[1]['question_id']
            else (synced.given_score ->> '$.duplicates[0].question_id')::bigint
        end as original_question_id,
        case
            when synced.given_score is null and stored_risks.problems[1]['is_likely']
                then stored_risks.problems[1]['problem']
            when (synced.given_score ->> '$.problems[0].is_likely')::boolean
                then synced.given_score ->> '$.problems[0].problem'
        end as problem
    from risks
    cross join site
    left join synced on risks.question_id = synced.question_id
    left join questions on risks.question_id = questions.question_id
    left join stored_risks on risks.question_id = stored_risks.question_id
    left join originals on risks.question_id = originals.question_id
    where
        risks.asked_at > site.waiting_from
        and (synced.risk is not null or stored_risks.question_id is not null)
        and synced.mark is null
        and case
            when synced.is_newer_than_dump or questions.question_id is null
                then synced.closed_at is null and synced.deleted_at is null
            else questions.closed_at is null and questions.deleted_at is null
        end
)

select
    waiting.*,
    row_number() over (order by waiting.risk desc, waiting.question_id asc) as rank,
    waiting.risk >= today.cutoff as is_flagged
from waiting
cross join {{ ref('todays_cutoff') }}(per_day, journal := journal) as today
