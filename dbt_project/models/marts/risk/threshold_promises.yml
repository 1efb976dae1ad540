models:
  - name: threshold_promises
    description: >-
      What a cut-off promises for one goal. A precision or a safety that rests on too few questions
      is left out.
    data_tests:
      - unique_key:
          arguments: {columns: [threshold, goal]}
    columns:
      - name: threshold
        data_type: double
        description: The cut-off, as in marts.thresholds.
      - name: goal
        data_type: varchar
        description: "`precision`, `recall` or `safety`."
      - name: promise
        data_type: double
        description: What it gave on the latest training questions.
