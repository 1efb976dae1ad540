models:
  - name: int_expansion_grid
    description: >-
      A configuration to run. One with a `max_ngram` is scored for each n-gram size up to that.
