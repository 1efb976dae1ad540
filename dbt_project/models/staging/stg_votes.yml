models:
  - name: stg_votes
    description: A vote.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [vote_id]}
    columns:
      - name: vote_id
        data_type: bigint
        description: The vote's id.
      - name: post_id
        data_type: bigint
        description: The post voted on, which may be missing from the dump.
      - name: vote_type_id
        data_type: bigint
        description: >-
          1 accepted, 2 up, 3 down, 4 offensive, 5 favourite, 6 close, 7 reopen, 8 bounty start, 9
          bounty end, 10 deletion, 11 undeletion, 12 spam, 15 moderator review, 16 approved edit.
      - name: user_id
        data_type: bigint
        description: The voter, for favourites and bounty starts only.
      - name: bounty_amount
        data_type: bigint
        description: A bounty's size in reputation.
      - name: voted_on
        data_type: date
        description: The day of the vote. Dumps give no time.
