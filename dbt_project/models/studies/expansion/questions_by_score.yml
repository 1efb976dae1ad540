models:
  - name: questions_by_score
    description: >-
      Questions by the sign of their score, and how many pass the view floor (the second paper's
      Table III).
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [score_sign]}
    columns:
      - name: score_sign
        data_type: varchar
        description: One of negative, zero and positive.
      - name: question_count
        data_type: bigint
        description: Questions with such a score, settled or not.
      - name: viewed_count
        data_type: bigint
        description: Those with at least `min_views` views.
