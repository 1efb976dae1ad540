models:
  - name: int_embeddings
    description: >-
      A question's embedding, with a `digest` of its text and the encoder. An embedding whose digest
      is unchanged is kept from the last build, even of another dump. It is empty with no encoder.
    config: {materialized: reusable_table}
