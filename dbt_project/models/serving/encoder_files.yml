models:
  - name: encoder_files
    description: >-
      A piece of a file of the encoder, as pretrained and as tuned on all the settled questions.
