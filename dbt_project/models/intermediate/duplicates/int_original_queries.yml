models:
  - name: int_original_queries
    description: A recent question, with what its original is sought by.
