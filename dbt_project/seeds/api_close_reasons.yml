seeds:
  - name: api_close_reasons
    description: A close reason as the API has spelt it.
    columns:
      - name: spelling
        data_type: varchar
        description: >-
          The API's words, in lower case.
      - name: close_reason_id
        data_type: integer
        description: >-
          The reason, as in meta.close_reasons.
