models:
  - name: int_expansion_neighbours
    description: >-
      The nine nearest earlier questions of the pool for a sampled question, under each field choice
      and ranking.
    config: {materialized: reusable_table}
