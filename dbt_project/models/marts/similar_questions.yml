models:
  - name: similar_questions
    description: >-
      The nine strictly earlier questions whose text best matches a question's title, by BM25. They
      are stored for the newest `recent_questions` settled questions and all unsettled ones. A
      question has fewer rows when fewer earlier questions share a term with its title.
    data_tests:
      - unique_key:
          arguments: {columns: [question_id, rank]}
      # A search index of another dump would give other questions' ids.
      - relationships:
          arguments: {column_name: similar_question_id, to: ref('questions'), field: question_id}
    columns:
      - name: question_id
        data_type: bigint
        description: The question whose title is the query.
      - name: rank
        data_type: integer
        description: From 1, the most similar, to 9. Of equal matches, the lower id comes first.
      - name: similar_question_id
        data_type: bigint
        description: The earlier question.
      - name: similarity
        data_type: double
        description: >-
          The BM25 score. It has no upper limit, and grows with the title's length and rarity.
