models:
  - name: question_problems
    description: >-
      A way in which a recent question may go badly, if it does. Empty on a site where the model
      names the problem no better than the commonest guess.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [question_id, problem]}
    columns:
      - name: question_id
        data_type: bigint
        description: The question.
      - name: problem
        data_type: varchar
        description: A `close_reason`, `deleted` or `voted down`.
      - name: probability
        data_type: double
        description: >-
          Its chance, given that the question turns out bad. The problems that are too rare to
          learn take what a question's rows leave of 1.
      - name: is_likely
        data_type: boolean
        description: Whether that is 0.6 or more. Only then do the commands and the pages name it.
