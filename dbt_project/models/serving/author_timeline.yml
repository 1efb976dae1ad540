models:
  - name: author_timeline
    description: >-
      An author's votes and badges so far, for serving.risk_features.
