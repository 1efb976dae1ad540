models:
  - name: int_question_links
    description: >-
      A link from one question to another. It is evidence for the questions that are asked after
      `known_after`, and no later than `forgotten_after`.
