models:
  - name: int_dated_votes
    description: >-
      The votes of a type on a post on a day, whom they count for, and the moment after which they
      were known.

unit_tests:
  - name: a_vote_is_known_once_its_day_is_over_and_its_post_exists
    model: int_dated_votes
    given:
      - input: ref('stg_posts')
        rows: [{post_id: 1, owner_user_id: 7, created_at: "2020-01-10 09:00:00"}]
      - input: ref('stg_votes')
        format: csv
        rows: |
          post_id,vote_type_id,user_id,voted_on
          1,2,,2020-01-10
          1,2,,2020-01-10
          1,3,,2020-01-08
          1,5,8,2020-01-11
          1,8,8,2020-01-12
    expect:
      format: csv
      rows: |
        vote_type_id,author_id,known_after,vote_count
        2,7,2020-01-10 23:59:59.999999,2
        3,7,2020-01-10 09:00:00,1
        5,7,2020-01-11 23:59:59.999999,1
        8,8,2020-01-12 23:59:59.999999,1
