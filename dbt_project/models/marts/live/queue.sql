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
                '[{"topic": "text", "reason": "text", "effect": "double", "advice": "text"}]'
            ),
            stored_risks.reasons
        ) as reasons
    from risks
    cross join site
    left join synced on risks.question_id = synced.question_id
    left join questions on risks.question_id = questions.question_id
    left join stored_risks on risks.question_id = stored_risks.question_id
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
