models:
  - name: int_verdict_changes
    description: >-
      A moment when a question came to stand as bad (1) or ceased to (-1), judged by its closings
      and dated votes so far, or by what a sync last saw.

unit_tests:
  - name: a_verdict_changes_only_when_it_became_known
    model: int_verdict_changes
    given:
      - input: source('journal', 'journal_observations')
        rows: []
      - input: ref('int_dump_extent')
        rows: []
      - input: ref('int_question_text')
        rows:
          - {question_id: 1, asked_at: 2020-01-01}
          - {question_id: 2, asked_at: 2020-01-01}
          - {question_id: 3, asked_at: 2020-01-01}
          - {question_id: 4, asked_at: 2020-01-01}
          - {question_id: 5, asked_at: 2020-01-01}
      - input: ref('int_dated_votes')
        format: csv
        rows: |
          post_id,post_type_id,vote_type_id,vote_count,known_after
          1,1,3,2,2020-01-02
          1,1,2,1,2020-01-03
          1,1,2,1,2020-01-04
          2,1,2,5,2020-01-06
      - input: ref('int_closings')
        format: csv
        rows: |
          question_id,happened_at,is_closing,close_reason,duplicate_since
          2,2020-01-05,true,unclear,
          2,2020-01-07,false,,
          3,2020-01-05,true,duplicate,
          4,2020-01-05,true,,2020-01-05
          5,2020-01-05,true,,2020-01-09
    expect:
      format: csv
      rows: |
        question_id,known_after,bad_change
        1,2020-01-02,1
        1,2020-01-04,-1
        2,2020-01-05,1
        2,2020-01-07,-1
        5,2020-01-05,1
        5,2020-01-09,-1
