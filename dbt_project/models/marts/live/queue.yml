models:
  - name: queue
    description: >-
      A function of a workload, in reviews a day. It gives the rows of marts.review_queue with
      `is_flagged` for that workload, each question's `link`, `author_name` and `author_link`, and
      its `reasons` in parts.
