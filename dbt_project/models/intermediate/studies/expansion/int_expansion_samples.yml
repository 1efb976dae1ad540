models:
  - name: int_expansion_samples
    description: >-
      A question in one of the balanced samples, and its fold. Each class gives half of
      `expansion_sample_size`, or all of the smaller class if that is less. Empty when the study is
      skipped.
