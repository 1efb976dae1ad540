models:
  - name: int_tidied_questions
    description: >-
      A recent question with an empty or one-character code block, measured again without it, as a
      draft is. The first paper's metrics keep such blocks, and the risk does not.
    config: {materialized: reusable_table}
