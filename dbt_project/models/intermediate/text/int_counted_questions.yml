models:
  - name: int_counted_questions
    description: >-
      A question's text with all that Python counted in it. This is the shape of the table that the
      functions take.
