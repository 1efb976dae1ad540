models:
  - name: int_expansion_pool
    description: >-
      A settled question above the view floor, with a score other than zero: the paper's
      set EQ. Samples and their neighbours both come from it. Here bad means a score below zero.
