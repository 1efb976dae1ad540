models:
  - name: int_author_timeline
    description: >-
      An author's running totals of votes, closings and badges. They hold for any moment after
      `known_after`.
