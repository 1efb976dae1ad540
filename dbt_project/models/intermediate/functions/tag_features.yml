models:
  - name: tag_features
    description: >-
      How the tags of the questions in the table named `src` had fared in the 180 days before.
