models:
  - name: int_sample_candidates
    description: The seeded samples of every dataset, whether or not they are large enough to study.
