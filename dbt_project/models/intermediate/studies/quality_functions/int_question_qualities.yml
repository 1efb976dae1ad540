models:
  - name: int_question_qualities
    description: The rows of studies.question_qualities.
