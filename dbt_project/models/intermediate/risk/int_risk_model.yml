models:
  - name: int_risk_model
    description: >-
      The rows of marts.risk_model.
    config: {materialized: reusable_table}
