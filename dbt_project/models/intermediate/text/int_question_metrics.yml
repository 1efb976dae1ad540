models:
  - name: int_question_metrics
    description: >-
      The rows of marts.question_metrics.
