models:
  - name: risk_by_asker
    description: >-
      A model's errors on newcomers beside the others, at the cut-off that flags as many of
      the latest training questions as were bad.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [method, asker]}
    columns:
      - name: method
        data_type: varchar
        description: >-
          `risk` or `text_risk`.
      - name: asker
        data_type: varchar
        description: >-
          `newcomer`, `established` or `deleted account`. A newcomer's account was under 30 days old,
          by its date or else by its id. Where neither tells, it is their first question.
      - name: bad_count
        data_type: bigint
        description: Their bad test questions.
      - name: good_count
        data_type: bigint
        description: Their good ones.
      - name: false_alarms
        data_type: bigint
        description: The good ones that were flagged.
      - name: misses
        data_type: bigint
        description: The bad ones that were not.
      - name: mean_risk
        data_type: double
        description: The rate of bad ones that was predicted.
      - name: false_alarm_rate
        data_type: double
        description: The share of the good that were flagged.
      - name: false_alarm_rate_low
        data_type: double
        description: The low end of its 95% interval.
      - name: false_alarm_rate_high
        data_type: double
        description: The high end of its 95% interval.
      - name: miss_rate
        data_type: double
        description: The share of the bad that were not flagged.
      - name: miss_rate_low
        data_type: double
        description: The low end of its 95% interval.
      - name: miss_rate_high
        data_type: double
        description: The high end of its 95% interval.
