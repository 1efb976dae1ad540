models:
  - name: risk_ablation
    description: The risk model refitted without one family of features, on the test questions. On a large site these fits use only the newest 25,000 or so training questions.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [family]}
    columns:
      - name: family
        data_type: varchar
        description: >-
          The family left out. `nothing` is the whole model, here run on questions with no author
          too. `encoder` is the tuned encoder and the features of its embeddings together.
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
      - name: roc_auc_added
        data_type: double
        description: >-
          What the family adds to the others: the whole model's area less this one.
