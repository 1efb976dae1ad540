models:
  - name: int_expansion_plan
    description: >-
      The view floor of a scenario, the size of each class above it, and whether that is enough.
