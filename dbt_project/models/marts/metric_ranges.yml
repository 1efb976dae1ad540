models:
  - name: metric_ranges
    description: >-
      A metric's range on this site. A dump without votes or bodies leaves many metrics constant.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [metric]}
    columns:
      - name: metric
        data_type: varchar
        description: Its column in marts.question_metrics.
      - name: metric_set
        data_type: varchar
        description: >-
          `surface`, `readability` or `popularity`.
      - name: lowest
        data_type: double
        description: Its lowest value. Null when it is always null.
      - name: highest
        data_type: double
        description: Its highest value.
      - name: is_constant
        data_type: boolean
        description: Whether it never varies, and so can explain nothing here.
