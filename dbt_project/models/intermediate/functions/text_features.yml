models:
  - name: text_features
    description: The half of the risk's features that a question's own text gives.
