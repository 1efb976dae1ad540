models:
  - name: without_notices
    description: >-
      The questions in the table named `src`, less what closing adds to a title and to an HTML body.
