models:
  - name: int_nearest_in_meaning
    description: >-
      A recent question's fifty nearest earlier ones by embedding, nearest first. It is empty with no
      encoder.
    config: {materialized: reusable_table}
