models:
  - name: question_reasons
    description: >-
      One of the things, five at most, that move a question's risk most and can be put into words.
      marts.question_parts has all of them.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [question_id, rank]}
    columns:
      - name: question_id
        data_type: bigint
        description: The question.
      - name: rank
        data_type: bigint
        description: 1 for the strongest.
      - name: topic
        data_type: varchar
        description: What it is about, such as `wording`, `length` or `encoder`.
      - name: reason
        data_type: varchar
        description: The reason in plain words.
      - name: effect
        data_type: double
        description: >-
          What the topic adds to the log odds, against a typical question. Above 0 raises the risk.
      - name: advice
        data_type: varchar
        description: What the author could do about it, if anything.
      - name: phrases
        data_type: varchar[]
        description: The words of the title or the body that it quotes, as they were written.
