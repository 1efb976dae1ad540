models:
  - name: close_reason_trend
    description: >-
      A close reason in a period of marts.site_trend, with the share of the period's settled
      questions that were closed for it. Duplicates are included, though they are not bad. A reason
      that closed none has no row.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [unit, first_day, close_reason]}
    columns:
      - name: unit
        data_type: varchar
        description: >-
          The length of the period: day, week, month, quarter or year.
      - name: first_day
        data_type: date
        description: The period's first day, in UTC. A week starts on Monday.
      - name: close_reason
        data_type: varchar
        description: As in marts.questions, or `not on record`.
      - name: closed_count
        data_type: bigint
        description: The settled questions of the period that were closed for this reason.
      - name: settled_count
        data_type: bigint
        description: All of the period's settled questions.
      - name: closed_share
        data_type: double
        description: The first count as a share of the second.
      - name: closed_share_low
        data_type: double
        description: The low end of its 95% interval.
      - name: closed_share_high
        data_type: double
        description: The high end of that interval.
