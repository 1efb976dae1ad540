models:
  - name: neighbour_features
    description: >-
      How the similar questions in the table named `neighbours` stood when each question in `src`
      was asked.
