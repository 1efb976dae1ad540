models:
  - name: questions
    description: A question, with its text as asked and the community's verdict on it.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [question_id]}
      - accepted_values:
          arguments: {column_name: quality_class, values: [A, B, C, D]}
    columns:
      - name: question_id
        data_type: bigint
        description: The question's id on its site.
      - name: asked_at
        data_type: timestamp
        description: When it was asked, in UTC.
      - name: author_id
        data_type: bigint
        description: Who asked it. Null when the account was deleted later.
      - name: title
        data_type: varchar
        description: The title as asked.
      - name: body_html
        data_type: varchar
        description: The body as asked, as HTML. It is users' text and has not been sanitised.
      - name: tags
        data_type: varchar[]
        description: The tags as asked.
      - name: has_text
        data_type: boolean
        description: >-
          Whether it has a title or a body. One without takes no part in any study or model.
      - name: is_text_as_asked
        data_type: boolean
        description: Whether the text is the first revision. If not, it is the latest.
      - name: is_edited
        data_type: boolean
        description: >-
          Whether a person edited the body. Without a first revision, whether anything was edited.
      - name: score
        data_type: bigint
        description: Up votes less down votes, on the dump's last day.
      - name: view_count
        data_type: bigint
        description: Views, on the dump's last day.
      - name: has_accepted_answer
        data_type: boolean
        description: Whether the author accepted an answer.
      - name: closed_at
        data_type: timestamp
        description: When it was closed. Null when it is open.
      - name: deleted_at
        data_type: timestamp
        description: When it was deleted. Most dumps leave deleted questions out.
      - name: close_reason
        data_type: varchar
        description: >-
          Why it was last closed, or `migrated` if it was moved to another site. Null when it is
          open or no reason is on record.
      - name: is_duplicate
        data_type: boolean
        description: Whether it is closed as a duplicate.
      - name: may_be_duplicate
        data_type: boolean
        description: >-
          Whether it is closed and the dump cannot tell if that was as a duplicate. It then counts
          as rejected.
      - name: is_rejected
        data_type: boolean
        description: Whether it is deleted, or closed and not a duplicate.
      - name: quality_class
        data_type: varchar
        description: >-
          The first paper's class: A very good, B good, C bad, D very bad. Null when the score is
          zero or missing, the body was edited, or no class fits.
      - name: is_bad
        data_type: boolean
        description: Whether it was rejected or has a score below zero.
      - name: is_settled
        data_type: boolean
        description: >-
          Whether it is old enough to have a verdict: `settle_days` at the dump's newest post.
