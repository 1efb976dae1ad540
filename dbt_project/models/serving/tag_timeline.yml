models:
  - name: tag_timeline
    description: >-
      A tag's questions and bad questions so far, for serving.risk_features.
