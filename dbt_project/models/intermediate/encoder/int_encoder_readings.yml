models:
  - name: int_encoder_readings
    description: >-
      The log odds that the tuned encoder gave a question that it had not learnt from, and how far
      each sentence pushed them.
    config: {materialized: reusable_table}
