models:
  - name: int_duplicate_originals
    description: >-
      A question that is linked as a duplicate of earlier ones, and their ids. Where there are more
      than 3,000, a seeded sample of that size.
