models:
  - name: tail_intersections
    description: >-
      The questions that are in a tail of each of up to three quality functions. Intersections of
      under 20 test questions are left out. The paper's Table 11.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [dataset, variant, side, surface_quantile, readability_quantile, popularity_quantile]}
    columns:
      - name: dataset
        data_type: varchar
        description: The dataset, as in studies.samples.
      - name: variant
        data_type: varchar
        description: >-
          `published` is the paper's method. `tuned` has rank scaling and an intercept, and runs
          until it stops improving.
      - name: side
        data_type: varchar
        description: >-
          `bad` for the lowest qualities, `good` for the highest.
      - name: surface_quantile
        data_type: double
        description: The tail of the surface function, or null for none.
      - name: readability_quantile
        data_type: double
        description: The tail of the readability function, or null for none.
      - name: popularity_quantile
        data_type: double
        description: The tail of the popularity function, or null for none.
      - name: size_range
        data_type: varchar
        description: >-
          `1-5%`, `5-10%` or `10-20%` of the training questions, or of the test questions where
          there are none. Null outside those ranges.
      - name: is_pick
        data_type: boolean
        description: >-
          Whether it is the most precise of its size range on the training questions. A
          cross-validated dataset has none, and so no picks.
      - name: train_size
        data_type: bigint
        description: The training questions in the intersection.
      - name: train_precision
        data_type: double
        description: The precision that picks are made by. It flatters them, so quote `precision`.
      - name: size
        data_type: bigint
        description: The test questions in the intersection.
      - name: share
        data_type: double
        description: Those, as a share of all test questions.
      - name: precision
        data_type: double
        description: The share of them that are of the intersection's side.
      - name: precision_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: precision_high
        data_type: double
        description: The upper end of its 95% interval.
