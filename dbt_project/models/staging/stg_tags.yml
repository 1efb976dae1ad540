models:
  - name: stg_tags
    description: A tag.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [tag_id]}
    columns:
      - name: tag_id
        data_type: bigint
        description: The tag's id.
      - name: tag
        data_type: varchar
        description: Its name.
      - name: question_count
        data_type: bigint
        description: The questions that have it.
      - name: excerpt_post_id
        data_type: bigint
        description: The post that sums it up.
      - name: wiki_post_id
        data_type: bigint
        description: The post that is its wiki.
      - name: is_moderator_only
        data_type: boolean
        description: Whether only moderators may use it.
      - name: is_required
        data_type: boolean
        description: Whether it is one of the tags that a meta question must have.
