models:
  - name: int_questions
    description: >-
      The rows of marts.questions, without their bodies.
