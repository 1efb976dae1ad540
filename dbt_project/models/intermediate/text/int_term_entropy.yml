models:
  - name: int_term_entropy
    description: >-
      A term that is in two posts or more, and the entropy of its spread over posts, from 0 to 1.
