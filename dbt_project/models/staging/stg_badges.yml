models:
  - name: stg_badges
    description: A badge awarded to a user.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [badge_id]}
    columns:
      - name: badge_id
        data_type: bigint
        description: The award's id.
      - name: user_id
        data_type: bigint
        description: Who earned it.
      - name: badge_name
        data_type: varchar
        description: The badge's name, or its tag.
      - name: badge_class
        data_type: bigint
        description: 1 gold, 2 silver, 3 bronze. Null in old dumps.
      - name: is_tag_based
        data_type: boolean
        description: Whether it is for a tag. Null in old dumps.
      - name: awarded_at
        data_type: timestamp
        description: When it was awarded.
