exposures:
  - name: dashboard
    label: The askgrade dashboard
    type: dashboard
    url: http://127.0.0.1:8501
    description: >
      The Streamlit app in app/, which `askgrade dashboard` serves. It reads these tables, and
      scores drafts with the risk model and the search index.
    owner:
      name: askgrade
    depends_on:
      - ref('build')
      - ref('close_reason_trend')
      - ref('diagnosis_scores')
      - ref('duplicate_candidates')
      - ref('expansion_verdict')
      - ref('expansion_scores')
      - ref('experiments')
      - ref('live_scores')
      - ref('load_report')
      - ref('metrics')
      - ref('paper_comparison')
      - ref('pick_threshold')
      - ref('published_leaves')
      - ref('published_results')
      - ref('quality_function_curve')
      - ref('quality_function_tails')
      - ref('quality_function_weights')
      - ref('question_metrics')
      - ref('metric_ranges')
      - ref('question_problems')
      - ref('question_qualities')
      - ref('question_reasons')
      - ref('question_risk')
      - ref('questions')
      - ref('queue')
      - ref('questions_by_year')
      - ref('release')
      - ref('risk_ablation')
      - ref('risk_by_asker')
      - ref('risk_by_close_reason')
      - ref('risk_calibration')
      - ref('risk_curves')
      - ref('risk_model')
      - ref('risk_scores')
      - ref('samples')
      - ref('share_interval')
      - ref('site_change')
      - ref('site_trend')
      - ref('tag_quality')
      - ref('tag_trend')
      - ref('tail_cutoffs')
      - ref('tail_intersections')
      - ref('threshold_promises')
      - ref('thresholds')
      - ref('tree_leaves')
      - ref('tree_nodes')
      - ref('tree_scores')
