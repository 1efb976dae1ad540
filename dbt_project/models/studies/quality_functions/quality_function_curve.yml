models:
  - name: quality_function_curve
    description: >-
      A twentieth of the test questions in order of quality, and how many are bad. Ties merge bands.
      The paper's Figure 3.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [dataset, metric_set, variant, quantile]}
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
      - name: quantile
        data_type: double
        description: The upper end of the band, from 0.05 (the lowest qualities) to 1.
      - name: highest_quality
        data_type: double
        description: The highest quality in the band.
      - name: size
        data_type: bigint
        description: The test questions in the band.
      - name: bad_share
        data_type: double
        description: The share of them that are bad.
      - name: bad_share_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: bad_share_high
        data_type: double
        description: The upper end of its 95% interval.
