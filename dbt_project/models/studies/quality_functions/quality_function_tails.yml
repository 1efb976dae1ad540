models:
  - name: quality_function_tails
    description: >-
      A tail of a quality function, cut on `train` and measured on `test`. Tails of under 20 test
      questions are left out. The paper's Table 9.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [dataset, metric_set, variant, side, quantile]}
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
      - name: side
        data_type: varchar
        description: >-
          `bad` for the lowest qualities, `good` for the highest.
      - name: quantile
        data_type: double
        description: The share of the training questions that the tail was cut to hold.
      - name: cutoff
        data_type: double
        description: The quality at the tail's edge. Questions of just this quality are inside.
      - name: size
        data_type: bigint
        description: The test questions in the tail.
      - name: share
        data_type: double
        description: >-
          Those, as a share of all test questions. Ties can put it far above the quantile.
      - name: precision
        data_type: double
        description: The share of them that are of the tail's side.
      - name: precision_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: precision_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: is_as_published
        data_type: boolean
        description: Whether the experiment ran with the paper's values.
      - name: values_used
        data_type: varchar
        description: >-
          Those that it ran with, in a sentence. studies.experiments has them as columns.
