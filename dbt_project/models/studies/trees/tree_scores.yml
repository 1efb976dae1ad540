models:
  - name: tree_scores
    description: >-
      A decision tree, measured on test questions that did not grow it: by cross-validation, or for
      `forward` after fitting on `train`. The paper's Tables 6 and 7.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [dataset, metric_sets]}
    columns:
      - name: dataset
        data_type: varchar
        description: The dataset, as in studies.samples.
      - name: metric_sets
        data_type: varchar
        description: The metric sets that the tree may use, joined by `+`.
      - name: good_count
        data_type: bigint
        description: The good test questions.
      - name: bad_count
        data_type: bigint
        description: The bad test questions.
      - name: predicted_good
        data_type: bigint
        description: The test questions that the tree calls good, on average over any repeats.
      - name: precision_good
        data_type: double
        description: The share of them that are good. Null if there are none.
      - name: precision_good_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: precision_good_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: predicted_bad
        data_type: bigint
        description: The test questions that the tree calls bad, on average over any repeats.
      - name: precision_bad
        data_type: double
        description: The share of them that are bad. Null if there are none.
      - name: precision_bad_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: precision_bad_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: roc_auc
        data_type: double
        description: The area under the ROC curve. Chance is 0.5.
      - name: roc_auc_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: roc_auc_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: date_roc_auc
        data_type: double
        description: >-
          The area for the asking date alone, with newer read as worse. Far from 0.5, the tree may
          be telling age and not quality.
      - name: is_as_published
        data_type: boolean
        description: Whether the experiment ran with the paper's values.
      - name: values_used
        data_type: varchar
        description: >-
          Those that it ran with, in a sentence. studies.experiments has them as columns.
