models:
  - name: embeddings
    description: The rows from which the cache's file of embeddings is made.
