models:
  - name: site_change
    description: >-
      One row: whether the newest fifth of the settled questions turned out bad more often than the
      earlier ones. In a dump with no deleted questions, older bad ones have had longer to vanish,
      which flatters the past.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [verdict]}
    columns:
      - name: recent_since
        data_type: date
        description: >-
          The day on which the newest fifth starts. All of that day counts as recent. Null when no
          question is settled.
      - name: earlier_count
        data_type: bigint
        description: The settled questions that were asked before `recent_since`.
      - name: earlier_bad_count
        data_type: bigint
        description: The bad ones among them.
      - name: recent_count
        data_type: bigint
        description: The settled questions that were asked on that day or later.
      - name: recent_bad_count
        data_type: bigint
        description: The bad ones among them.
      - name: bad_share
        data_type: double
        description: The share of all settled questions that are bad.
      - name: earlier_share
        data_type: double
        description: The share of the earlier questions that are bad.
      - name: recent_share
        data_type: double
        description: The share of the recent questions that are bad.
      - name: change
        data_type: double
        description: The recent share less the earlier one. Above zero, quality has fallen.
      - name: change_low
        data_type: double
        description: The low end of its 95% interval.
      - name: change_high
        data_type: double
        description: The high end of that interval.
      - name: verdict
        data_type: varchar
        description: >-
          `worse` or `better` if that interval leaves out zero, and otherwise `no clear change`.
          With under 20 questions in either group, it is `too few questions`.

unit_tests:
  - name: the_newest_fifth_takes_its_whole_first_day_and_no_unsettled_question
    model: site_change
    given:
      - input: ref('questions')
        format: csv
        rows: |
          asked_at,is_bad,is_settled
          2020-01-01 12:00:00,false,true
          2020-01-02 12:00:00,false,true
          2020-01-02 23:59:59,false,true
          2020-01-03 00:00:00,true,true
          2020-01-03 12:00:00,true,true
          2020-01-09 12:00:00,true,false
    expect:
      rows:
        - {recent_since: 2020-01-03, earlier_count: 3, recent_count: 2, change: 1, verdict: too few questions}
