models:
  - name: quality_function_weights
    description: >-
      A weight of a linear quality function, in each of two variants. The paper's Table 10.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [dataset, metric_set, variant, metric]}
    columns:
      - name: dataset
        data_type: varchar
        description: The dataset, as in studies.samples.
      - name: metric_set
        data_type: varchar
        description: >-
          The metric set: `surface`, `readability` or `popularity`.
      - name: variant
        data_type: varchar
        description: >-
          `published` is the paper's method. `tuned` has rank scaling and an intercept, and runs
          until it stops improving.
      - name: metric
        data_type: varchar
        description: The metric, or `intercept`.
      - name: weight
        data_type: double
        description: >-
          The weight of the scaled metric, from -1 (bad) to 1 (good). It is 0 for a metric that does
          not vary.
