models:
  - name: int_closings
    description: A closing or a reopening of a question.
