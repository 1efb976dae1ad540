models:
  - name: experiments
    description: >-
      An experiment, and the values that it ran with or why it could not. Its results are in the
      other tables under the same `dataset`. Each set of metrics has a row too.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [name, dataset]}
    columns:
      - name: name
        data_type: varchar
        description: The experiment.
      - name: dataset
        data_type: varchar
        description: The questions that it runs on.
      - name: status
        data_type: varchar
        description: >-
          `ran` or `skipped`.
      - name: reason
        data_type: varchar
        description: >-
          Why it was skipped: what it needs, and what there is.
      - name: remedy
        data_type: varchar
        description: A command that makes a skipped experiment run. Null when none is known to.
      - name: is_as_published
        data_type: boolean
        description: >-
          Whether it ran with the paper's values, though on fewer questions. This and the columns
          below are null unless it is one of the papers' experiments and ran.
      - name: values_used
        data_type: varchar
        description: >-
          The values that it ran with, and the paper's where they differ, in a sentence.
      - name: sample_size
        data_type: bigint
        description: The test questions, or for the second paper the questions in a sample.
      - name: min_views
        data_type: bigint
        description: The view floor that it used.
      - name: very_good_score
        data_type: bigint
        description: The lowest score of class A, where its dataset tells A from B.
      - name: tree_min_leaf
        data_type: bigint
        description: The fewest questions in a leaf of its trees.
      - name: balance
        data_type: varchar
        description: >-
          What is equal in its dataset: `A against D`, `four classes` or `good against bad`.
      - name: includes_edited
        data_type: boolean
        description: Whether edited questions have a class too, with their first text.
      - name: evaluation
        data_type: varchar
        description: >-
          `held-out set`, `cross-validation` or `repeated cross-validation`.
      - name: variance_factor
        data_type: double
        description: >-
          By how much the intervals of the first paper's precisions raise the variance, to cover the
          luck of training.
