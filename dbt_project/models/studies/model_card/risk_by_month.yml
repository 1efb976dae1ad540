models:
  - name: risk_by_month
    description: How well a method did on the test questions of one month.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [method, month]}
    columns:
      - name: method
        data_type: varchar
        description: >-
          `risk`, `text_risk`, the first paper's `tree` on all 40 metrics, the second paper's
          `expansion` and its baseline `naive_bayes`, or `tfidf_logistic`.
      - name: month
        data_type: date
        description: The month's first day.
      - name: questions
        data_type: bigint
        description: Its test questions.
      - name: bad_count
        data_type: bigint
        description: The bad ones.
      - name: mean_risk
        data_type: double
        description: The rate of bad ones that was predicted.
      - name: roc_auc
        data_type: double
        description: >-
          The month's ROC area. Null with under 20 questions, or under 5 of either outcome.
      - name: roc_auc_low
        data_type: double
        description: The low end of its 95% interval.
      - name: roc_auc_high
        data_type: double
        description: The high end of its 95% interval.
