models:
  - name: int_threshold_risks
    description: >-
      A risk on which cut-offs are chosen or measured, with the size and the length of its period.
