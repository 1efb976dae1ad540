models:
  - name: int_written_questions
    description: >-
      A question that has a title or a body, as its author first wrote it. Without a first revision
      in the history, it has its latest text less the notices that closing adds.
