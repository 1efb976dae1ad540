models:
  - name: int_tuned_encoders
    description: A piece of a file of the weights that have learnt all the periods up to `period`.
    config: {materialized: reusable_table}
