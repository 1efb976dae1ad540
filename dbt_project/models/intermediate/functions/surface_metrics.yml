models:
  - name: surface_metrics
    description: The surface metrics of the questions in the table named `src`.
