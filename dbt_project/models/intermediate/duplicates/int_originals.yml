models:
  - name: int_originals
    description: >-
      A recent question's nine likeliest originals, and the evidence that it has one at all.
    config: {materialized: reusable_table}
