models:
  - name: tree_nodes
    description: A node of a pruned decision tree.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [dataset, metric_sets, node_id]}
    columns:
      - name: dataset
        data_type: varchar
        description: The dataset, as in studies.samples.
      - name: metric_sets
        data_type: varchar
        description: The metric sets that the tree may use, joined by `+`.
      - name: node_id
        data_type: bigint
        description: The node. The root is 0, and a parent comes before its children.
      - name: metric
        data_type: varchar
        description: The metric that the node splits on. Null for a leaf.
      - name: threshold
        data_type: double
        description: The value that it splits at.
      - name: left_id
        data_type: bigint
        description: The child for a metric that is at most the threshold, or null.
      - name: right_id
        data_type: bigint
        description: The child for a metric above the threshold.
      - name: is_leaf
        data_type: boolean
        description: Whether the node has no children.
      - name: rule
        data_type: varchar
        description: A SQL predicate over marts.question_metrics that selects the node's questions.
      - name: conditions
        data_type: struct(metric varchar, lower_bound double, upper_bound double, includes_null boolean)[]
        description: >-
          The rule's parts, one for each metric in it. The metric is above `lower_bound` and at most
          `upper_bound`, or is null if `includes_null`. A null bound is no limit.
      - name: predicts_bad
        data_type: boolean
        description: Whether most of the questions that grew the node are bad.
      - name: size
        data_type: bigint
        description: The dataset's test questions that meet the rule.
      - name: share
        data_type: double
        description: Those, as a share of all its test questions.
      - name: precision
        data_type: double
        description: >-
          The share of them that the prediction is right for. Except in `forward`, such questions
          also grew the tree.
      - name: precision_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: precision_high
        data_type: double
        description: The upper end of its 95% interval.
      - name: held_out_size
        data_type: bigint
        description: >-
          The questions that meet the rule among those kept from the tree: `test` for `forward`,
          else `train` (for `focus_tag`, that of `graded` with the tag).
      - name: held_out_precision
        data_type: double
        description: The share of them that the prediction is right for.
      - name: held_out_precision_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: held_out_precision_high
        data_type: double
        description: The upper end of its 95% interval.
