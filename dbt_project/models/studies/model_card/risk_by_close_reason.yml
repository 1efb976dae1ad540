models:
  - name: risk_by_close_reason
    description: >-
      The bad test questions of one kind that a model catches, at the cut-off that flags as many of
      the latest training questions as were bad.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [method, close_reason]}
    columns:
      - name: method
        data_type: varchar
        description: >-
          `risk` or `text_risk`.
      - name: close_reason
        data_type: varchar
        description: Why they were closed, or `deleted` or `voted down`.
      - name: bad_count
        data_type: bigint
        description: The bad questions of this kind.
      - name: caught
        data_type: bigint
        description: Those flagged.
      - name: recall
        data_type: double
        description: Their share.
      - name: recall_low
        data_type: double
        description: The low end of its 95% interval.
      - name: recall_high
        data_type: double
        description: The high end of its 95% interval.
