{{ config(materialized='reusable_table', post_hook='{{ serve_functions(model) }}') }}

-- depends_on: {{ ref('without_notices') }}
-- depends_on: {{ ref('risk_features') }}
-- depends_on: {{ ref('meaning_features') }}
-- depends_on: {{ ref('dump_extent') }}
-- depends_on: {{ ref('tag_badges') }}
-- depends_on: {{ ref('newest_accounts') }}
-- depends_on: {{ ref('verdict_changes') }}
-- depends_on: {{ ref('model_weights') }}
-- depends_on: {{ ref('model_features') }}
-- depends_on: {{ ref('text_recipe') }}
-- depends_on: {{ ref('known_questions') }}
-- depends_on: {{ ref('documents') }}
-- depends_on: {{ ref('question_links') }}
-- depends_on: {{ ref('site_tags') }}
-- depends_on: {{ ref('encoder_files') }}
-- depends_on: {{ ref('embeddings') }}
with moments as (
    {% for timeline in ['author_timeline', 'author_record', 'tag_timeline'] %}
        select max(known_after) as known_after from {{ ref(timeline) }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

learnt_from as (
    select
        coalesce(bool_or(body_length > 0), false) as has_bodies,
        coalesce(bool_or(tags != ''), false) as has_tags
    from {{ ref('int_risk_inputs') }}
    where split != 'new'
),

experiment as (
    select * from {{ ref('int_risk_experiments') }}
    where name = 'risk'
)

select
    3 as version,
    uuid()::varchar as snapshot_id,
    search_index.fingerprint,
    site.site_url,
    {{ setting('encoder') }} as encoder,
    (select max(moments.known_after) + interval 1 second from moments) as after_the_dump,
    learnt_from.has_bodies,
    learnt_from.has_tags,
    (
        select arg_max(rankers.weights, rankers.valid_from)
        from {{ ref('int_original_rankers') }} as rankers
    ) as original_weights,
    'This warehouse has no risk model. ' || experiment.reason as why_no_model
from {{ ref('int_site') }} as site
cross join {{ ref('int_search_index') }} as search_index
cross join learnt_from
cross join experiment
