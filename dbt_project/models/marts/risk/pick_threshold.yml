models:
  - name: pick_threshold
    description: >-
      The row of marts.thresholds that best meets a goal, chosen by its promise alone, or no row if
      none does. The goal is `precision`, `recall`, `per_day` or `safety`.
