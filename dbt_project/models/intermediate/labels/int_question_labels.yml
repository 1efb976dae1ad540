models:
  - name: int_question_labels
    description: A question's verdict, by the definitions in marts.questions.

unit_tests:
  - name: labels_follow_the_verdict
    model: int_question_labels
    # Class A needs a score of 7, and a question settles in 7 days.
    overrides:
      macros: {setting: 7}
    given:
      - input: ref('int_posts')
        format: csv
        rows: |
          post_id,post_type_id,created_at,score,accepted_answer_id,closed_at,deleted_at,last_edited_at,body
          1,1,2020-01-01,7,99,,,,very good
          2,1,2020-01-01,6,99,,,2020-01-02,good and only retagged
          3,1,2020-01-01,-1,,,,,voted down
          4,1,2020-01-01,3,99,2020-01-05,,,first a duplicate and then too broad
          5,1,2020-01-01,9,99,2020-01-05,,,a duplicate by its link
          6,1,2020-01-01,-2,,2020-01-05,,,a duplicate that was voted down
          7,1,2020-01-01,0,,,2020-01-09,,deleted with no score
          8,1,2020-01-01,9,99,,,2020-01-02,edited with no history
          9,1,2020-02-23,9,,,,,no accepted answer and just settled
          10,1,2020-02-24,,,,,,too young
          11,1,2020-01-01,9,99,,,2020-01-02,edited only by a bot
          12,1,2020-01-01,1,,2020-01-05,,,migrated
          13,1,2020-01-01,1,,2020-01-05,,,sent back and then closed
          14,1,2020-01-01,1,,2020-01-05,,,closed with no reason on record
      - input: ref('stg_post_history')
        rows:
          - {post_id: 2, post_history_type_id: 2}
          - {post_id: 11, post_history_type_id: 2}
          - {post_id: 11, post_history_type_id: 5, user_id: -1}
          - {post_id: 12, post_history_type_id: 35, created_at: 2020-01-05}
          - {post_id: 13, post_history_type_id: 35, created_at: 2020-01-02}
      - input: ref('int_dump_extent')
        rows: [{last_post_at: 2020-03-01}]
      - input: ref('stg_post_links')
        rows: []
      - input: ref('int_closings')
        rows:
          - {question_id: 4, happened_at: 2020-01-02, is_closing: true, close_reason: duplicate}
          - {question_id: 4, happened_at: 2020-01-05, is_closing: true, close_reason: too broad}
          - {question_id: 5, is_closing: true, duplicate_since: 2020-01-05}
          - {question_id: 6, is_closing: true, close_reason: duplicate}
          - {question_id: 12, happened_at: 2020-01-05, is_closing: true, close_reason: off-topic}
          - {question_id: 13, happened_at: 2020-01-05, is_closing: true, close_reason: unclear}
    expect:
      format: csv
      rows: |
        question_id,quality_class,close_reason,is_duplicate,may_be_duplicate,is_bad,is_settled
        1,A,,false,false,false,true
        2,B,,false,false,false,true
        3,C,,false,false,true,true
        4,D,too broad,false,false,true,true
        5,,duplicate,true,false,false,true
        6,,duplicate,true,false,true,true
        7,,,false,false,true,true
        8,,,false,false,false,true
        9,,,false,false,false,true
        10,,,false,false,false,false
        11,A,,false,false,false,true
        12,D,migrated,false,false,true,true
        13,D,unclear,false,false,true,true
        14,D,,false,true,true,true
