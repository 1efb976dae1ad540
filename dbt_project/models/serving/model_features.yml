models:
  - name: model_features
    description: >-
      A numeric feature of the model, and how its reasons are worded.
