models:
  - name: load_report
    description: >-
      A table of the dump: what was read, and what was set aside and why.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [table_name]}
    columns:
      - name: table_name
        data_type: varchar
        description: The table, as in the name of its staging model.
      - name: source_file
        data_type: varchar
        description: The file that it came from. Null when the dump lacks the table.
      - name: rows_read
        data_type: bigint
        description: The rows in the file.
      - name: rows_set_aside
        data_type: bigint
        description: The rows left out of staging. raw.raw_set_aside lists them.
      - name: set_aside_reasons
        data_type: varchar
        description: Why they were left out.
      - name: repeated_ids
        data_type: bigint
        description: Rows set aside because a later row has the same id.
      - name: made_up_posts
        data_type: bigint
        description: Rows set aside because they are the two invented posts of recent dumps.
      - name: rows_of_missing_posts
        data_type: bigint
        description: Rows that point at a post which the dump lacks. They stay in staging.
