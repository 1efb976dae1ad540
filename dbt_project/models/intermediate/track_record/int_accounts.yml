models:
  - name: int_accounts
    description: >-
      An account, and its place in the order of joining. A dump with no users has only the ids of
      the posts' owners to tell that order, and only their first posts to tell when they were known.

unit_tests:
  - name: with_no_users_an_account_is_known_from_its_first_question_or_answer
    model: int_accounts
    given:
      - input: ref('stg_users')
        rows: []
      - input: ref('int_posts')
        format: csv
        rows: |
          post_type_id,owner_user_id,created_at
          5,900,2011-01-01
          1,7,2011-01-02
          2,900,2017-01-01
    expect:
      format: csv
      rows: |
        author_id,known_after,account_number
        7,2011-01-02,7
        900,2017-01-01,900
