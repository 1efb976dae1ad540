models:
  - name: int_original_rankers
    description: >-
      The weights that rank the possible originals of the questions asked from `valid_from` on.
    config: {materialized: reusable_table}
