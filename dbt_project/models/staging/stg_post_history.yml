models:
  - name: stg_post_history
    description: A revision of a post, or an event such as its closing.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [post_history_id]}
    columns:
      - name: post_history_id
        data_type: bigint
        description: The row's id.
      - name: post_id
        data_type: bigint
        description: The post, which may be missing from the dump.
      - name: post_history_type_id
        data_type: bigint
        description: >-
          1, 2, 3 the first title, body and tags; 4, 5, 6 edits; 7, 8, 9 rollbacks; 10 closed; 11
          reopened; 12 deleted; 13 undeleted.
      - name: revision_guid
        data_type: varchar
        description: Shared by the rows of one revision.
      - name: user_id
        data_type: bigint
        description: Who did it.
      - name: user_display_name
        data_type: varchar
        description: Their name, where there is no account.
      - name: close_reason_id
        data_type: bigint
        description: A closing's reason, in old dumps.
      - name: comment
        data_type: varchar
        description: An edit's summary, or a closing's reason.
      - name: text
        data_type: varchar
        description: The new title, body (in Markdown) or tags.
      - name: created_at
        data_type: timestamp
        description: When it happened.
      - name: content_license
        data_type: varchar
        description: The licence of the text.
