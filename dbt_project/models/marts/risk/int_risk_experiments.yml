models:
  - name: int_risk_experiments
    description: Whether there are enough examples for a risk model.
    config: {schema: intermediate}
