models:
  - name: int_risk_feature_list
    description: A numeric feature of the risk model, with its family and its statements.
