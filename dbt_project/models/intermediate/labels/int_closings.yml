models:
  - name: int_closings
    description: >-
      A closing or a reopening of a question. A closing with no reason on record has
      `duplicate_since`, the moment when a link or a banner showed it to be a duplicate's.

unit_tests:
  - name: a_closing_with_no_reason_is_a_duplicate_once_a_link_or_a_banner_says_so
    model: int_closings
    given:
      - input: ref('int_posts')
        format: csv
        rows: |
          post_id,post_type_id,closed_at,body
          1,1,2020-01-05,has a reason and a link
          2,1,2020-01-05,linked before the closing
          3,1,2020-01-05,linked after it
          4,1,2020-01-05,<blockquote>Possible Duplicate: x</blockquote>
          5,1,2020-01-05,merely linked
      - input: ref('stg_post_history')
        rows: [{post_id: 1, post_history_type_id: 10, created_at: 2020-01-05, comment: "104"}]
      - input: ref('stg_post_links')
        format: csv
        rows: |
          post_id,link_type_id,created_at
          1,3,2020-01-01
          2,3,2020-01-01
          3,3,2020-01-09
          5,1,2020-01-01
      - input: ref('close_reasons')
        rows: [{close_reason_id: 104, close_reason: too broad}]
    expect:
      format: csv
      rows: |
        question_id,close_reason,duplicate_since
        1,too broad,
        2,,2020-01-05
        3,,2020-01-09
        4,,2020-01-05
        5,,
