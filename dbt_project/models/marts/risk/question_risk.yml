models:
  - name: question_risk
    description: >-
      A recent question, and the chance that it turns out bad, from what was known when it was
      asked. Empty when studies.experiments says that `risk` was skipped.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [question_id]}
      - in_range:
          arguments: {columns: [risk, text_risk, duplicate_risk], low: 0, high: 1}
      - accepted_values:
          arguments: {column_name: split, values: [train, test, new]}
    columns:
      - name: question_id
        data_type: bigint
        description: The question.
      - name: asked_at
        data_type: timestamp
        description: When it was asked.
      - name: split
        data_type: varchar
        description: >-
          `train` (scored a fold at a time), `test` (only measured) or `new` (no verdict yet).
      - name: is_calibration
        data_type: boolean
        description: >-
          Whether it is in the latest two fifths of `train`, which set the calibration and the
          thresholds.
      - name: risk
        data_type: double
        description: The calibrated probability that it is bad.
      - name: text_risk
        data_type: double
        description: The same, with nothing about the author.
      - name: is_bad
        data_type: boolean
        description: Whether it turned out bad. Null when it is `new`.
      - name: reasons
        data_type: varchar[]
        description: What moves its risk most, strongest first.
      - name: duplicate_risk
        data_type: double
        description: The calibrated probability that it is closed as a duplicate.
      - name: is_likely_duplicate
        data_type: boolean
        description: Whether that is 0.5 or more, which puts it in the queue whatever its `risk`.
