models:
  - name: int_risk_experiments
    description: >-
      Whether there are enough examples to fit a risk model, to measure it, and to tune an encoder.
