models:
  - name: int_risk_experiments
    description: Whether there are enough examples to fit a risk model, and to measure it.
