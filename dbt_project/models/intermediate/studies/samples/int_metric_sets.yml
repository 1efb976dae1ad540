models:
  - name: int_metric_sets
    description: A set of metrics, and the reason if the dump cannot fill it.
