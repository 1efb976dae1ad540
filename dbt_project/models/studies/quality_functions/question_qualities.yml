models:
  - name: question_qualities
    description: A sampled question's value under a quality function.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [dataset, metric_set, variant, question_id]}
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
      - name: role
        data_type: varchar
        description: >-
          `train` or `test`.
      - name: question_id
        data_type: bigint
        description: The question.
      - name: is_bad
        data_type: boolean
        description: Whether it was rejected or scored below zero.
      - name: quality
        data_type: double
        description: >-
          The weighted sum of its scaled metrics. Below zero predicts a bad question. Under
          cross-validation it is the mean over the functions that did not see the question, each in
          units of its standard deviation.
