models:
  - name: stg_posts
    description: >-
      A post: a question, an answer or a tag wiki, as of the last day of the dump.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [post_id]}
    columns:
      - name: post_id
        data_type: bigint
        description: The post's id.
      - name: post_type_id
        data_type: bigint
        description: 1 for a question, 2 for an answer. The others are tag wikis and the like.
      - name: parent_id
        data_type: bigint
        description: An answer's question.
      - name: accepted_answer_id
        data_type: bigint
        description: A question's accepted answer.
      - name: owner_user_id
        data_type: bigint
        description: The author. Null for a deleted account; -1 and -2 are the site's bots.
      - name: owner_display_name
        data_type: varchar
        description: The author's name, where there is no account.
      - name: last_editor_user_id
        data_type: bigint
        description: Who edited it last.
      - name: last_editor_display_name
        data_type: varchar
        description: That editor's name, where there is no account.
      - name: title
        data_type: varchar
        description: The latest title.
      - name: body
        data_type: varchar
        description: The latest body, as HTML.
      - name: tags
        data_type: varchar[]
        description: The latest tags.
      - name: score
        data_type: bigint
        description: Up votes less down votes.
      - name: view_count
        data_type: bigint
        description: Views.
      - name: answer_count
        data_type: bigint
        description: Answers.
      - name: comment_count
        data_type: bigint
        description: Comments.
      - name: favorite_count
        data_type: bigint
        description: Favourites. Gone from dumps after 2022.
      - name: created_at
        data_type: timestamp
        description: When it was posted, in UTC like all times.
      - name: last_edited_at
        data_type: timestamp
        description: When it was last edited.
      - name: last_active_at
        data_type: timestamp
        description: When it or an answer to it last changed.
      - name: closed_at
        data_type: timestamp
        description: When it was closed, if it still is.
      - name: close_reason_id
        data_type: bigint
        description: Why it was closed. Only an export that asked for the reason has it.
      - name: deleted_at
        data_type: timestamp
        description: When it was deleted. Only some dumps have deleted posts.
      - name: community_owned_at
        data_type: timestamp
        description: When it became a community wiki.
      - name: content_license
        data_type: varchar
        description: The licence of the text.
