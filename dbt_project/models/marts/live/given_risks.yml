models:
  - name: given_risks
    description: >-
      A function of no argument. It gives `question_id`, `asked_at`, `risk` and `text_risk` for each
      recent question: as they were given if it was synced, and else as marts.question_risk has
      them.
