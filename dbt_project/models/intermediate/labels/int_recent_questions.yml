models:
  - name: int_recent_questions
    description: >-
      A question that gets neighbours and a risk, and its split. The oldest 80% of the settled ones
      are `train`, the rest are `test`, and the unsettled are `new`.
