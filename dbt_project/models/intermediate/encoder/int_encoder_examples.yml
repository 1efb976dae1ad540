models:
  - name: int_encoder_examples
    description: >-
      A settled question that the encoder is tuned on. Tuning reads nothing else of the site, so it
      is done again only when these rows change.
