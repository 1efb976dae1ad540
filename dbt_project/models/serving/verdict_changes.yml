models:
  - name: verdict_changes
    description: >-
      When a question came to stand as bad, or ceased to, for serving.risk_features.
