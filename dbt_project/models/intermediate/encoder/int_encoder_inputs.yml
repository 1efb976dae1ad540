models:
  - name: int_encoder_inputs
    description: >-
      A recent question's text, outcomes and period: the first three folds of `train`, the last two,
      `test`, or the unsettled ones. It is empty unless an encoder is to be tuned.
