models:
  - name: metrics_of
    description: >-
      All the metrics of the questions in the table named `src`, which is shaped like
      int_counted_questions.
