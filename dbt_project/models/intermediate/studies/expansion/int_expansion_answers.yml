models:
  - name: int_expansion_answers
    description: >-
      A neighbour's answers, as they stand in the dump. Like the paper, this uses hindsight.
