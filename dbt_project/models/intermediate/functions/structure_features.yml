models:
  - name: structure_features
    description: How the questions in the table named `src` are laid out and punctuated.
