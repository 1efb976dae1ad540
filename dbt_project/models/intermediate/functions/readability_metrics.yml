models:
  - name: readability_metrics
    description: The readability metrics of the questions in the table named `src`.
