models:
  - name: model_weights
    description: >-
      The rows of marts.risk_model.
