models:
  - name: samples
    description: >-
      A settled question in one of the first paper's datasets. A dataset is here only if an
      experiment ran on it.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [dataset, question_id]}
    columns:
      - name: dataset
        data_type: varchar
        description: >-
          `extremes` (classes A and D), `graded` (A to D), `focus_tag` (the test questions of
          `graded` with one tag), `forward` (older questions to train, the newest fifth to test) or
          `mixed` (old and new together, on a site too small for `forward`).
      - name: role
        data_type: varchar
        description: >-
          `train` or `test`. Classes are balanced, except in `focus_tag` and the test set of
          `forward`. A dataset too small to be halved is all `test`, and is cross-validated.
      - name: question_id
        data_type: bigint
        description: The question.
      - name: is_bad
        data_type: boolean
        description: Whether it was rejected or scored below zero.
      - name: quality_class
        data_type: varchar
        description: >-
          Its class, A to D, under the values that studies.experiments gives for the dataset.
          Questions in `forward` and `mixed` may have none.
      - name: focus_tag
        data_type: varchar
        description: The focus tag, if the question has it.
