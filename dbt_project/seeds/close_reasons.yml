seeds:
  - name: close_reasons
    description: The names of the reasons for closing a question.
    columns:
      - name: close_reason_id
        data_type: bigint
        description: The id in the dump's history. Ids from 101 date from June 2013.
      - name: close_reason
        data_type: varchar
        description: The reason in plain words.
