models:
  - name: review_queue
    description: >-
      An open, unmarked question with no verdict yet, riskiest first, as of this build. A synced
      question has the risk that it was given.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [question_id]}
    columns:
      - name: question_id
        data_type: bigint
        description: The question.
      - name: rank
        data_type: bigint
        description: 1 for the riskiest.
      - name: risk
        data_type: double
        description: The calibrated probability that it is bad.
      - name: text_risk
        data_type: double
        description: The same, with nothing about the author.
      - name: reasons
        data_type: varchar[]
        description: What moves its risk most, strongest first.
      - name: asked_at
        data_type: timestamp
        description: When it was asked.
      - name: title
        data_type: varchar
        description: Its title as asked.
      - name: tags
        data_type: varchar[]
        description: Its tags as asked.
      - name: is_flagged
        data_type: boolean
        description: >-
          Whether it is over the cut-off for `reviews_per_day`.
      - name: duplicate_risk
        data_type: double
        description: The calibrated probability that it is closed as a duplicate.
      - name: is_likely_duplicate
        data_type: boolean
        description: Whether that is 0.5 or more. It then needs a review even if it is not flagged.
      - name: original_question_id
        data_type: bigint
        description: The earlier question that it is likeliest to be a duplicate of.
      - name: problem
        data_type: varchar
        description: How it will probably go badly, if it does. Null unless one problem is likely.
