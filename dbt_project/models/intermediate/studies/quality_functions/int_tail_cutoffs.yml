models:
  - name: int_tail_cutoffs
    description: The cut-off of a quality function's tail, chosen on the training questions.
