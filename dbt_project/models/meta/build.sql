-- This model runs last. It and its ancestors are askgrade's own, and are published together.
-- depends_on: {{ ref('close_reason_trend') }}
-- depends_on: {{ ref('diagnosis_scores') }}
-- depends_on: {{ ref('expansion_verdict') }}
-- depends_on: {{ ref('experiments') }}
-- depends_on: {{ ref('load_report') }}
-- depends_on: {{ ref('metric_ranges') }}
-- depends_on: {{ ref('paper_comparison') }}
-- depends_on: {{ ref('pick_threshold') }}
-- depends_on: {{ ref('quality_function_curve') }}
-- depends_on: {{ ref('quality_function_fitness') }}
-- depends_on: {{ ref('quality_function_weights') }}
-- depends_on: {{ ref('question_parts') }}
-- depends_on: {{ ref('question_problems') }}
-- depends_on: {{ ref('question_reasons') }}
-- depends_on: {{ ref('questions_by_score') }}
-- depends_on: {{ ref('questions_by_year') }}
-- depends_on: {{ ref('release') }}
-- depends_on: {{ ref('retrieval_recall') }}
-- depends_on: {{ ref('review_queue') }}
-- depends_on: {{ ref('risk_ablation') }}
-- depends_on: {{ ref('risk_by_asker') }}
-- depends_on: {{ ref('risk_by_close_reason') }}
-- depends_on: {{ ref('risk_by_month') }}
-- depends_on: {{ ref('risk_curves') }}
-- depends_on: {{ ref('risk_scores') }}
-- depends_on: {{ ref('share_interval') }}
-- depends_on: {{ ref('similar_questions') }}
-- depends_on: {{ ref('stg_tags') }}
-- depends_on: {{ ref('tag_quality') }}
-- depends_on: {{ ref('tag_trend') }}
-- depends_on: {{ ref('tree_leaves') }}
-- depends_on: {{ ref('live_predictions') }}
-- depends_on: {{ ref('live_scores') }}
-- depends_on: {{ ref('site') }}
select
    'complete' as status,
    now() at time zone 'UTC' as built_at,
    dump,
    site,
    site_url,
    is_synthetic,
    dump_fingerprint,
    2 as format_version,
    (select settings.given from raw.settings) as given_settings,
    {{ setting_columns(except=['dump', 'site']) }}
from {{ ref('int_site') }}
