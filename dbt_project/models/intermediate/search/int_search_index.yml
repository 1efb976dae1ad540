models:
  - name: int_search_index
    description: >-
      One row, with the fingerprint of the questions in the search index. The index itself lies in
      the cache folder. Whatever needs it makes it again if it is missing or half written.
