seeds:
  - name: badge_kinds
    description: The badges that are earned by questions or by answers.
    columns:
      - name: badge_name
        data_type: varchar
        description: The badge's name in the dump.
      - name: badge_kind
        data_type: varchar
        description: >-
          `question` or `answer`.
