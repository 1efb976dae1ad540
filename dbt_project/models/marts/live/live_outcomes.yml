models:
  - name: live_outcomes
    description: >-
      A function of no argument. It gives the rows of marts.live_predictions, and `is_learnt_from`,
      which is whether this build held the question as settled.
