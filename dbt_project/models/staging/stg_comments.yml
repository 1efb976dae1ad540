models:
  - name: stg_comments
    description: A comment on a post.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [comment_id]}
    columns:
      - name: comment_id
        data_type: bigint
        description: The comment's id.
      - name: post_id
        data_type: bigint
        description: The post, which may be missing from the dump.
      - name: user_id
        data_type: bigint
        description: The author.
      - name: user_display_name
        data_type: varchar
        description: The author's name, where there is no account.
      - name: score
        data_type: bigint
        description: Up votes.
      - name: text
        data_type: varchar
        description: The comment.
      - name: created_at
        data_type: timestamp
        description: When it was posted.
      - name: content_license
        data_type: varchar
        description: The licence of the text.
