models:
  - name: int_expansion_outcomes
    description: A prediction of any method for a question of a sample, beside the truth.
