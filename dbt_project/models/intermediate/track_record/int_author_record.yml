models:
  - name: int_author_record
    description: >-
      An author's first appearance and running totals of posts. They hold after `known_after`.
