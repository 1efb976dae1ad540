models:
  - name: int_paper_risks
    description: A test question's log odds of being bad by each of the risk model's rivals.
    config:
      materialized: reusable_table
      meta: {settings: [seed, tree_min_leaf, tree_confidence, max_fit_size]}
