models:
  - name: popularity_metrics
    description: >-
      The popularity metrics of the questions in the table named `src`, as of each one's `asked_at`.
