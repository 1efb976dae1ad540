models:
  - name: questions_by_year
    description: >-
      A year's questions by the sign of their score (the second paper's Figure 1). The first and
      last years may be incomplete.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [year]}
    columns:
      - name: year
        data_type: bigint
        description: The year of asking.
      - name: negative_count
        data_type: bigint
        description: Questions with a score below zero.
      - name: zero_count
        data_type: bigint
        description: Questions with a score of zero.
      - name: positive_count
        data_type: bigint
        description: Questions with a score above zero.
