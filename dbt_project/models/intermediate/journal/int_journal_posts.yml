models:
  - name: int_journal_posts
    description: >-
      A synced question as a post. It holds no score or mark, so those train nothing.
