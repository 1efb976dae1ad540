models:
  - name: int_expansion_experiments
    description: >-
      An experiment of the second paper: whether it ran, and if not, why.
