models:
  - name: int_readability
    description: >-
      A question's counts of characters, words, syllables and sentences, without its code.
    config: {materialized: reusable_table}
