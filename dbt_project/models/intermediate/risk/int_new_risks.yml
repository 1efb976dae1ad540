models:
  - name: int_new_risks
    description: An unsettled question's risk, from marts.risk_model.
    config: {materialized: reusable_table}
