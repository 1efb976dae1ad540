models:
  - name: int_posts
    description: >-
      The dump's posts and the synced questions. Where both hold one, it has the newer facts and the
      earlier text. `checked_as_of` is null where the facts are the dump's.
