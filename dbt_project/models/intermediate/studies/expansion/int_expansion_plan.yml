models:
  - name: int_expansion_plan
    description: >-
      One row: the size of each class in the pool, and whether that is enough.
