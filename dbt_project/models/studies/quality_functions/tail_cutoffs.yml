models:
  - name: tail_cutoffs
    description: >-
      A function of a list of quantiles, which gives each quality function's cut-offs on its training
      questions, or on all of a cross-validated dataset. A question is in a tail when
      `direction * quality <= reach`.
