models:
  - name: duplicate_candidates
    description: >-
      One of the earlier questions, nine at most, that a recent question is likeliest to be a
      duplicate of. Only the links that were made before it was asked count.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [question_id, rank]}
    columns:
      - name: question_id
        data_type: bigint
        description: The question.
      - name: rank
        data_type: bigint
        description: 1 for the likeliest.
      - name: original_question_id
        data_type: bigint
        description: The earlier question.
      - name: probability
        data_type: double
        description: >-
          The chance that it is closed as a duplicate of this one. Null on a site with no risk model.
      - name: probability_if_duplicate
        data_type: double
        description: The chance that this one is the original, given that it is a duplicate.
