models:
  - name: int_tree_fits
    description: >-
      A tree's nodes, and its risk for each test question from a tree that did not see the question.
      With repeated cross-validation, the risks of one repeat follow those of another.
    config:
      materialized: reusable_table
      meta: {settings: [seed, folds, tree_min_leaf, tree_confidence, max_fit_size]}
