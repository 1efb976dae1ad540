models:
  - name: int_duplicate_neighbours
    description: >-
      The nine nearest earlier questions of the whole site for a duplicate, under each field choice
      and ranking.
    config: {materialized: reusable_table}
