models:
  - name: int_risk_features
    description: A recent question, with all that the risk model reads about it.
