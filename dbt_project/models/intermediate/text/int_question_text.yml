models:
  - name: int_question_text
    description: >-
      A question with text, as HTML, as prose and as code. Every first revision goes through one
      Markdown renderer, so the markup does not tell which questions were edited later.
    config: {materialized: reusable_table}
