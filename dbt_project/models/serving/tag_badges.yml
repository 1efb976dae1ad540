models:
  - name: tag_badges
    description: >-
      When an author earned a tag's badge, for serving.risk_features.
