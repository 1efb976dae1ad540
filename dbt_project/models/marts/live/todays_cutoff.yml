models:
  - name: todays_cutoff
    description: >-
      A function of a workload, in reviews a day. It gives one row with the `cutoff` of the latest
      day.
