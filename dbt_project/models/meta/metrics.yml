models:
  - name: metrics
    description: >-
      One of the first paper's metrics. Generated from the columns of marts.question_metrics.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [metric]}
    columns:
      - name: position
        data_type: integer
        description: The metric's place in the list.
      - name: metric
        data_type: varchar
        description: Its column in marts.question_metrics.
      - name: metric_set
        data_type: varchar
        description: >-
          `surface`, `readability` or `popularity`.
      - name: label
        data_type: varchar
        description: Its name in plain words.
      - name: description
        data_type: varchar
        description: What it measures.
