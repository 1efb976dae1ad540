models:
  - name: int_risk_inputs
    description: A recent question's numeric features with its text, which is not stored again.
