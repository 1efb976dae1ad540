models:
  - name: newest_accounts
    description: >-
      The newest account's number so far, for serving.risk_features.
