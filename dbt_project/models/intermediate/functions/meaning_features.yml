models:
  - name: meaning_features
    description: >-
      How the earlier questions that are nearest in meaning stood at the moment of asking, and how
      near they are. `nearest` is in the form of int_nearest_in_meaning.
