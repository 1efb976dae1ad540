models:
  - name: int_encoder_readings
    description: >-
      The log odds that the tuned encoder gave a question that it had not learnt from, and the
      sentence that drove them.
    config: {materialized: reusable_table}
