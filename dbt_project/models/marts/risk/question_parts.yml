models:
  - name: question_parts
    description: >-
      A part of a recent question's risk, whether or not it is given as a reason. A question's parts
      add up to the log odds of its `risk`.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [question_id, topic]}
    columns:
      - name: question_id
        data_type: bigint
        description: The question.
      - name: topic
        data_type: varchar
        description: A topic of marts.question_reasons, `site_bad_rate` or the `intercept`.
      - name: effect
        data_type: double
        description: What it adds to the log odds, to four decimals.
