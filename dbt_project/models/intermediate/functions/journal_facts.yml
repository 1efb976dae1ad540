models:
  - name: journal_facts
    description: >-
      The rows of a table in the form of raw.journal, typed, and with their close reasons' ids.
