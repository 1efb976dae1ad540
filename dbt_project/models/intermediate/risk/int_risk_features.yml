models:
  - name: int_risk_features
    description: >-
      A recent question's outcomes, and those of its features that no other table holds.
      int_risk_inputs has all that the risk model reads.
