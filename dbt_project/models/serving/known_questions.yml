models:
  - name: known_questions
    description: >-
      What is shown of a stored question when it is found to be similar to a draft.
