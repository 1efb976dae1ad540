models:
  - name: int_similar_questions
    description: >-
      The rows of marts.similar_questions.
    config: {materialized: reusable_table}
