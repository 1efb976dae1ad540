models:
  - name: int_text_statistics
    description: >-
      A question's entropies, its kinds of character, and the likeness of its title and prose.
    config: {materialized: reusable_table}
