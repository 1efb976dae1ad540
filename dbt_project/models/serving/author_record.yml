models:
  - name: author_record
    description: >-
      An author's posts and bad questions so far, for serving.risk_features.
