models:
  - name: stg_post_links
    description: A link from one question to another.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [post_link_id]}
    columns:
      - name: post_link_id
        data_type: bigint
        description: The link's id.
      - name: post_id
        data_type: bigint
        description: The question that links, or the duplicate.
      - name: related_post_id
        data_type: bigint
        description: The question linked to, or the original.
      - name: link_type_id
        data_type: bigint
        description: 1 linked, 3 duplicate.
      - name: created_at
        data_type: timestamp
        description: When the link was made.
