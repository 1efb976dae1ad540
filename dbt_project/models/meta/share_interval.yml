models:
  - name: share_interval
    description: >-
      A function of `hits` and `total`, which gives their `share` and the ends of Wilson's 95%
      interval, `share_low` and `share_high`.
