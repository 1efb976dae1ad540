models:
  - name: int_risk_backtest
    description: >-
      A settled question's risk from a model that never saw its outcome. A test question also has
      its log odds without each family of features.
    config: {materialized: reusable_table}
