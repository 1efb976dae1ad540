models:
  - name: author_features
    description: The age and earlier posts of the authors of the questions in the table named `src`.
