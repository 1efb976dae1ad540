models:
  - name: int_expansion_predictions
    description: >-
      What Naive Bayes, trained on the other folds, says of a sample's question in a configuration.
    config: {materialized: reusable_table}
