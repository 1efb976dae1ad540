models:
  - name: int_sample_designs
    description: >-
      How a dataset is drawn in a scenario: as in the paper if the site can supply that, and else
      relaxed, by counts alone. `train_size` and `test_size` are of a class, and `train_each` and
      `test_each` are of the scarcer kind, good or bad.
