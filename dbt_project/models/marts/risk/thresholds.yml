models:
  - name: thresholds
    description: >-
      A cut-off of `risk`, with what it promised on the latest training questions and delivered on
      the test questions. marts.pick_threshold chooses one.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [threshold]}
    columns:
      - name: threshold
        data_type: double
        description: Questions with this risk or more are flagged for review.
      - name: promised_flagged
        data_type: bigint
        description: The latest training questions at or above the cut-off.
      - name: promised_caught
        data_type: bigint
        description: The bad ones among them.
      - name: promised_precision
        data_type: double
        description: The share of the flagged that were bad.
      - name: promised_precision_low
        data_type: double
        description: The low end of its 95% interval.
      - name: promised_precision_high
        data_type: double
        description: The high end of its 95% interval.
      - name: promised_recall
        data_type: double
        description: The share of the bad that were flagged.
      - name: promised_per_day
        data_type: double
        description: The questions flagged a day.
      - name: promised_passed
        data_type: bigint
        description: The latest training questions below the cut-off, which nobody would review.
      - name: promised_passed_share
        data_type: double
        description: Their share of all.
      - name: promised_safety
        data_type: double
        description: The share of the passed that were good.
      - name: promised_safety_low
        data_type: double
        description: The low end of its 95% interval.
      - name: promised_safety_high
        data_type: double
        description: The high end of its 95% interval.
      - name: delivered_flagged
        data_type: bigint
        description: The test questions at or above the cut-off.
      - name: delivered_caught
        data_type: bigint
        description: The bad ones among them.
      - name: delivered_precision
        data_type: double
        description: The share of the flagged that were bad.
      - name: delivered_precision_low
        data_type: double
        description: The low end of its 95% interval.
      - name: delivered_precision_high
        data_type: double
        description: The high end of its 95% interval.
      - name: delivered_recall
        data_type: double
        description: The share of the bad that were flagged.
      - name: delivered_per_day
        data_type: double
        description: The questions flagged a day.
      - name: delivered_passed
        data_type: bigint
        description: The test questions below the cut-off, which nobody would review.
      - name: delivered_passed_share
        data_type: double
        description: Their share of all.
      - name: delivered_safety
        data_type: double
        description: The share of the passed that were good.
      - name: delivered_safety_low
        data_type: double
        description: The low end of its 95% interval.
      - name: delivered_safety_high
        data_type: double
        description: The high end of its 95% interval.
