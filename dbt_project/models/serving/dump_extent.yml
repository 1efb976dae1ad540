models:
  - name: dump_extent
    description: >-
      Where the dump ends, for serving.risk_features.
