models:
  - name: pick_threshold
    description: >-
      A function of a goal and a target, which gives one row with the columns of marts.thresholds,
      or none. For `precision`, `recall` and `safety` it is the row that best meets the target,
      chosen by its promise alone. For `per_day`, `threshold` is today's cut-off, and the other
      columns tell what following the workload day by day would have given.
