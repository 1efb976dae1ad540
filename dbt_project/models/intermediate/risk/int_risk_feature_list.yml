models:
  - name: int_risk_feature_list
    description: A count that the risk model uses, with its family and its wording.
