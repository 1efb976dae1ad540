models:
  - name: risk_calibration
    description: A tenth of the test questions by predicted risk, and how many were bad.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [method, decile]}
    columns:
      - name: method
        data_type: varchar
        description: >-
          `risk`, `text_risk`, the first paper's `tree` on all 40 metrics, the second paper's
          `expansion` and its baseline `naive_bayes`, or `tfidf_logistic`.
      - name: decile
        data_type: bigint
        description: 1 for the safest tenth, 10 for the riskiest.
      - name: questions
        data_type: bigint
        description: The questions in it.
      - name: bad_count
        data_type: bigint
        description: The bad ones.
      - name: mean_risk
        data_type: double
        description: The rate of bad ones that was predicted.
      - name: bad_rate
        data_type: double
        description: The real rate.
      - name: bad_rate_low
        data_type: double
        description: The low end of its 95% interval.
      - name: bad_rate_high
        data_type: double
        description: The high end of its 95% interval.
