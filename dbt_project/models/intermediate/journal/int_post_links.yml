models:
  - name: int_post_links
    description: >-
      The dump's links, and those from synced duplicates to their originals, dated by the closing.
