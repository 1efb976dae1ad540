models:
  - name: int_term_spread
    description: A term's uses in one shard of the questions and answers.
    config: {materialized: reusable_table}
