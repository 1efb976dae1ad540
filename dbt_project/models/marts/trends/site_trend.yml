models:
  - name: site_trend
    description: >-
      A period of asking, with its questions' outcomes and the share that turned out bad. Each
      question counts once for every `unit`, so filter on one. A period with no questions has no
      row.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [unit, first_day]}
    columns:
      - name: unit
        data_type: varchar
        description: >-
          The length of the period: day, week, month, quarter or year.
      - name: first_day
        data_type: date
        description: The period's first day, in UTC. A week starts on Monday.
      - name: last_day
        data_type: date
        description: Its last day.
      - name: question_count
        data_type: bigint
        description: The questions asked in it. The next five columns add up to this.
      - name: voted_up_count
        data_type: bigint
        description: Settled questions that are not bad and have a score above zero.
      - name: no_net_votes_count
        data_type: bigint
        description: Settled questions that are not bad and have a score of zero, or none on record.
      - name: undecided_count
        data_type: bigint
        description: Questions that are not bad so far, and too new to be settled.
      - name: voted_down_count
        data_type: bigint
        description: Questions with a score below zero that were not rejected.
      - name: rejected_count
        data_type: bigint
        description: Questions that were deleted, or closed and not as duplicates.
      - name: settled_count
        data_type: bigint
        description: The questions that are old enough to have a verdict.
      - name: bad_count
        data_type: bigint
        description: The bad ones among those.
      - name: bad_share
        data_type: double
        description: Their share of the settled. Null when none is settled.
      - name: bad_share_low
        data_type: double
        description: The low end of its 95% interval.
      - name: bad_share_high
        data_type: double
        description: The high end of that interval.
      - name: is_partial
        data_type: boolean
        description: >-
          Whether the site's questions cover only part of the period, so that its counts are too low
          to compare.

unit_tests:
  - name: only_settled_questions_make_the_share_and_a_period_cut_short_is_marked
    model: site_trend
    given:
      - input: ref('questions')
        format: csv
        rows: |
          asked_at,score,is_rejected,is_bad,is_settled
          2020-12-28 09:00:00,3,false,false,true
          2020-12-28 10:00:00,,false,false,true
          2020-12-28 11:00:00,-1,false,true,true
          2020-12-28 23:59:59,-1,true,true,true
          2021-01-03 08:00:00,2,true,true,false
          2021-01-03 09:00:00,2,false,false,false
    expect:
      format: csv
      rows: |
        unit,first_day,last_day,voted_up_count,no_net_votes_count,undecided_count,voted_down_count,rejected_count,bad_share,is_partial
        day,2020-12-28,2020-12-28,1,1,0,1,1,0.5,false
        day,2021-01-03,2021-01-03,0,0,1,0,1,,true
        week,2020-12-28,2021-01-03,1,1,1,1,2,0.5,false
        month,2020-12-01,2020-12-31,1,1,0,1,1,0.5,true
        month,2021-01-01,2021-01-31,0,0,1,0,1,,true
        quarter,2020-10-01,2020-12-31,1,1,0,1,1,0.5,true
        quarter,2021-01-01,2021-03-31,0,0,1,0,1,,true
        year,2020-01-01,2020-12-31,1,1,0,1,1,0.5,true
        year,2021-01-01,2021-12-31,0,0,1,0,1,,true
