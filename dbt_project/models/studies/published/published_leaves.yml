models:
  - name: published_leaves
    description: >-
      A leaf of the first paper's Table 8, tried on this site's test questions. Its figures are null
      where the site has no tree on the same dataset and metric sets.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [dataset, rule]}
    columns:
      - name: dataset
        data_type: varchar
        description: The dataset, as in studies.samples.
      - name: metric_sets
        data_type: varchar
        description: The metric sets of the paper's tree.
      - name: side
        data_type: varchar
        description: What the leaf predicts, `bad` or `good`.
      - name: rule
        data_type: varchar
        description: Its conditions, as SQL over marts.question_metrics.
      - name: conditions
        data_type: struct(metric varchar, lower_bound double, upper_bound double, includes_null boolean)[]
        description: The same in parts, as in studies.tree_nodes.
      - name: size
        data_type: bigint
        description: The test questions that meet them.
      - name: share
        data_type: double
        description: Those, as a share of all test questions.
      - name: precision
        data_type: double
        description: The share of them that are of its side. Null for under 20 questions.
      - name: precision_low
        data_type: double
        description: The lower end of its 95% interval.
      - name: precision_high
        data_type: double
        description: The upper end of its 95% interval.
