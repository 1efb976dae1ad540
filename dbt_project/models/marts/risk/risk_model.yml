models:
  - name: risk_model
    description: >-
      A weight of the model that scores unsettled questions and drafts, fitted on all recent settled
      ones. The weights are in log odds, and a question's add up to its risk.
    data_tests:
      - unique_key:
          arguments: {columns: [position]}
    columns:
      - name: position
        data_type: bigint
        description: The row's place in the model.
      - name: feature
        data_type: varchar
        description: >-
          A numeric feature, a field of words (title, prose, stem, code, tags), the intercept, or a topic of
          words whose weight centres it. `encoder_log_odds` is what the tuned encoder gives, and `encoder`
          centres that.
      - name: term
        data_type: varchar
        description: A word or a pair of words. « and » mark the start and the end of the text.
      - name: idf
        data_type: double
        description: >-
          How rare the term is: its inverse document frequency to the power 0.6.
      - name: knot
        data_type: double
        description: A value of the feature. Its effect is linear between knots and flat beyond.
      - name: weight
        data_type: double
        description: The weight in `risk`.
      - name: text_weight
        data_type: double
        description: The weight in `text_risk`.
      - name: duplicate_weight
        data_type: double
        description: The weight in `duplicate_risk`.
      - name: problem_weights
        data_type: map(varchar, double)
        description: The weight in each problem's odds against all the others.
      - name: quartiles
        data_type: double[]
        description: A numeric feature's quartiles in training, by which a reason calls it low or high.
