models:
  - name: int_tag_badges
    description: When an author first earned a badge for a tag.
