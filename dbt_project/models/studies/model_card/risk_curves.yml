models:
  - name: risk_curves
    description: A point of a method's ROC and precision-recall curves on the test questions.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [method, flagged]}
    columns:
      - name: method
        data_type: varchar
        description: >-
          `risk`, `text_risk`, the first paper's `tree` on all 40 metrics, the second paper's
          `expansion` and its baseline `naive_bayes`, or `tfidf_logistic`.
      - name: flagged
        data_type: bigint
        description: The riskiest questions that are flagged.
      - name: flagged_share
        data_type: double
        description: Their share of all.
      - name: precision
        data_type: double
        description: The share of the flagged that were bad.
      - name: precision_low
        data_type: double
        description: The low end of its 95% interval.
      - name: precision_high
        data_type: double
        description: The high end of its 95% interval.
      - name: recall
        data_type: double
        description: The share of the bad that were flagged.
      - name: false_alarm_rate
        data_type: double
        description: The share of the good that were flagged.
