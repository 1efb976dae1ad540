models:
  - name: risk_features
    description: >-
      All that the risk model reads about the questions in the table named `src`. Stored questions
      and drafts both go through it.
