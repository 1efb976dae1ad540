models:
  - name: int_paper_risks
    description: A test question's log odds of being bad by each paper's method.
    config:
      materialized: reusable_table
      meta: {settings: [seed, tree_min_leaf, tree_confidence, max_fit_size]}
