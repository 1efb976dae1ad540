models:
  - name: int_paper_risks
    description: A test question's log odds of being bad by each paper's method.
    config: {materialized: reusable_table, schema: intermediate}
