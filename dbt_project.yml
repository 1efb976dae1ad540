name: askgrade
profile: askgrade
require-dbt-version: [">=1.12.0", "<1.13.0"]

model-paths: [dbt_project/models]
macro-paths: [dbt_project/macros]
seed-paths: [dbt_project/seeds]
test-paths: [dbt_project/tests]

flags:
  send_anonymous_usage_stats: false
  # dbt's hints advise features that this project does not use, and write to the home folder.
  hints_enabled: false
  require_generic_test_arguments_property: true

# The settings' defaults. Their meanings and ranges are in dbt_project/models/meta/build.yml.
vars:
  dump: null
  site: null
  very_good_score: 7
  min_views: 1000
  settle_days: 30
  reviews_per_day: 3
  recent_questions: 100000
  encoder: null
  encoder_questions: 40000
  focus_tag: null
  seed: 0
  folds: 10
  extremes_train_size: 10000
  graded_train_size: 5000
  tree_min_leaf: 50
  tree_confidence: 0.25
  population: 64
  generations: 20
  max_fit_size: 40000
  expansion_samples: 10
  expansion_sample_size: 2000
  expansion_ks: [1, 3, 5, 9]
  baseline_k: 3
  memory_limit: null
  dask_scheduler: null
  # Not a setting: true forgets the settings that earlier builds were given.
  reset: false

on-run-end: "{{ finish_build(results) }}"

# dbt gives a Python model no default from here: its own YAML file says `reusable_table`.
models:
  askgrade:
    +persist_docs: {relation: true, columns: true}
    meta: {+schema: meta, +materialized: plain_table}
    staging: {+schema: staging, +materialized: view}
    intermediate:
      +schema: intermediate
      +materialized: reusable_table
      +persist_docs: {relation: false, columns: false}
      # Functions of a table of questions, so that a draft runs the same SQL as a stored question.
      functions: {+materialized: table_function, +parameters: src}
    marts: {+schema: marts, +materialized: plain_table}
    studies: {+schema: studies, +materialized: plain_table}
    serving: {+schema: serving, +materialized: view}

seeds:
  askgrade:
    +schema: meta
    +persist_docs: {relation: true, columns: true}
