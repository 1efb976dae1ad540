with questions as (
    select
        question_id,
        asked_at,
        tags
    from query_table(src)
),

-- Narrowing the timeline to the span in question saves a draft from reading all of it. It is named
-- twice, because the scorer's copy of a function loses `not materialized`.
at_asking as (
    select * from {{ ref('int_tag_timeline') }}
    where
        known_until >= (select min(questions.asked_at) from questions)
        and known_after < (select max(questions.asked_at) from questions)
),

site_at_asking as (
    select * from at_asking
    where tag = ''
),

-- "Lately" counts back from the site's last event, so a draft far newer than the dump still has it.
uses as (
    select
        questions.question_id,
        questions.asked_at,
        site.log_bad_rate,
        site.known_after - interval 180 day as lately_from,
        unnest(list_distinct(list_append(questions.tags, ''))) as tag
    from questions
    asof left join site_at_asking as site on questions.asked_at > site.known_after
),

before_lately as (
    select * from {{ ref('int_tag_timeline') }}
    where
        known_until >= (select min(uses.lately_from) from uses)
        and known_after < (select max(uses.lately_from) from uses)
),

lately as (
    select
        uses.question_id,
        uses.tag,
        uses.log_bad_rate,
        coalesce(until_now.asked, 0) - coalesce(until_then.asked, 0) as asked,
        greatest(0, until_now.bad - coalesce(until_then.bad, 0)) as bad
    from uses
    asof left join at_asking as until_now
        on uses.tag = until_now.tag and uses.asked_at > until_now.known_after
    asof left join before_lately as until_then
        on uses.tag = until_then.tag and uses.lately_from > until_then.known_after
),

-- A tag's bad questions over those that the site's rate would give it. Two more on both sides
-- keep a rare tag near 1.
ratios as (
    select
        site.question_id,
        site.log_bad_rate,
        tagged.tag,
        100 * (tagged.asked + 1) / (site.asked + 1) as share,
        (tagged.bad + 2) / (tagged.asked * site.bad / greatest(site.asked, 1) + 2) as ratio
    from lately as site
    left join lately as tagged on site.question_id = tagged.question_id and tagged.tag != ''
    where site.tag = ''
)

select
    question_id,
    any_value(log_bad_rate) as site_bad_rate,
    max(ratio) as worst_tag_ratio,
    min(ratio) as best_tag_ratio,
    arg_max(tag, (ratio, tag)) as worst_tag,
    arg_min(tag, (ratio, tag)) as best_tag,
    max(share) as commonest_tag_percentage,
    min(share) as rarest_tag_percentage
from ratios
group by question_id
