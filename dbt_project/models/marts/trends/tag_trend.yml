models:
  - name: tag_trend
    description: >-
      A function of a tag, which gives the periods of marts.site_trend in which it has settled
      questions. Its columns are `unit`, `first_day`, `last_day`, `is_partial`, `settled_count`,
      `bad_count`, and `bad_share` with its interval.
