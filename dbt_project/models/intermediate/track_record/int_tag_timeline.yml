models:
  - name: int_tag_timeline
    description: >-
      A tag's running totals of questions, and of those that stood as bad. The empty tag is the
      whole site.
