models:
  - name: int_expansion_links
    description: A neighbour that a configuration uses for a question of a sample.
