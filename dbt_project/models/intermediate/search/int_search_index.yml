models:
  - name: int_search_index
    description: >-
      One row, with the fingerprint of the questions in the search index. The index itself lies in
      the cache folder, and is built again when it is missing, half written or out of date.
