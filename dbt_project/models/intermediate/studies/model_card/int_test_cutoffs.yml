models:
  - name: int_test_cutoffs
    description: What flagging every test question at or above a score would have done.
