models:
  - name: int_samples
    description: >-
      The rows of studies.samples.
