seeds:
  - name: risk_phrases
    description: >-
      The risk model's counts beyond the 40 metrics, and how a reason speaks of each count.
    data_tests:
      - unique_key:
          arguments: {columns: [name]}
    columns:
      - name: name
        data_type: varchar
        description: A column of the function risk_features.
      - name: family
        data_type: varchar
        description: Its family in the ablation. Empty for a metric, whose family is its set.
      - name: topic
        data_type: varchar
        description: Counts of one topic make one reason. Empty for a count that stands alone.
      - name: phrase
        data_type: varchar
        description: The reason, with {} for the value, or {days} for a length of time.
      - name: phrase_if_zero
        data_type: varchar
        description: The reason when the value is 0.
      - name: phrase_if_one
        data_type: varchar
        description: The reason when the value is 1.
      - name: advice_if_low
        data_type: varchar
        description: What to do when a low value raises the risk.
      - name: advice_if_high
        data_type: varchar
        description: What to do when a high value raises the risk.
