models:
  - name: live_predictions
    description: >-
      A synced question, with its risk as it was given and how it turned out, as of this build.
    data_tests:
      - unique_key:
          arguments: {columns: [question_id]}
    columns:
      - name: question_id
        data_type: bigint
        description: >-
          The question.
      - name: asked_at
        data_type: timestamp
        description: >-
          When it was asked.
      - name: scored_at
        data_type: timestamp
        description: >-
          When `askgrade sync` scored it.
      - name: risk
        data_type: double
        description: >-
          The risk that it was given then. No later build changes it.
      - name: text_risk
        data_type: double
        description: >-
          The same, with nothing about the author.
      - name: is_flagged
        data_type: boolean
        description: >-
          Whether it was over the cut-off of the day on which it was asked.
      - name: mark
        data_type: varchar
        description: >-
          A moderator's mark: `bad`, `good` or `skip`. It trains nothing.
      - name: is_bad
        data_type: boolean
        description: >-
          The community's verdict. Null until it has settled.
