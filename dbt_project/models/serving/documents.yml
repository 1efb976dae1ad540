models:
  - name: documents
    description: >-
      The text from which the search index is made again if the cache has lost it.
