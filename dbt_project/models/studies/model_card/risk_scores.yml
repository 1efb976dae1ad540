models:
  - name: risk_scores
    description: >-
      How well a method ranks and predicts the test questions. Empty when they are all good or all
      bad.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [method]}
    columns:
      - name: method
        data_type: varchar
        description: >-
          `risk`, `text_risk`, the first paper's `tree` on all 40 metrics, the second paper's
          `expansion` and its baseline `naive_bayes`, or `tfidf_logistic`.
      - name: bad_count
        data_type: bigint
        description: The bad test questions.
      - name: good_count
        data_type: bigint
        description: The good ones.
      - name: roc_auc
        data_type: double
        description: The chance that a bad question is ranked above a good one. 0.5 is a coin's.
      - name: roc_auc_low
        data_type: double
        description: The low end of its 95% interval.
      - name: roc_auc_high
        data_type: double
        description: The high end of its 95% interval.
      - name: average_precision
        data_type: double
        description: >-
          The mean precision at each bad question's rank. A coin's is the rate of bad questions.
      - name: average_precision_low
        data_type: double
        description: The low end of its 95% interval.
      - name: average_precision_high
        data_type: double
        description: The high end of its 95% interval.
      - name: brier
        data_type: double
        description: The mean squared error of the probabilities. Lower is better.
      - name: brier_low
        data_type: double
        description: The low end of its 95% interval.
      - name: brier_high
        data_type: double
        description: The high end of its 95% interval.
      - name: calibration_error
        data_type: double
        description: The mean gap between the predicted and the real rate, over deciles.
      - name: recall_at_90_precision
        data_type: double
        description: >-
          The most recall of any cut-off with 90% precision on 20 or more test questions. It
          describes the ranking; marts.thresholds has cut-offs chosen beforehand.
      - name: is_useful
        data_type: boolean
        description: Whether it clearly beats a coin, with a `roc_auc_low` of 0.55 or more.
      - name: risk_lead
        data_type: double
        description: The risk's `roc_auc` less this method's.
      - name: risk_lead_low
        data_type: double
        description: >-
          The low end of its 95% interval, by DeLong's paired test. Null for the risk itself, and
          with one question of a kind.
      - name: risk_lead_high
        data_type: double
        description: The high end of that interval.
