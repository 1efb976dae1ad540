sources:
  - name: dump
    schema: raw
    description: >-
      The dump's tables under the dump's own column names, typed, with one row an id. They are
      loaded before dbt's first step, and only when the dump has changed.
    tables:
      - name: posts
        description: Questions, answers and tag wikis. The newest one dates the whole dump.
        config:
          loaded_at_field: CreationDate
          # Dumps are published every quarter.
          freshness:
            warn_after: {count: 120, period: day}
      - name: users
        description: Accounts.
      - name: votes
        description: Votes of every kind.
      - name: badges
        description: Awarded badges.
      - name: post_history
        description: Revisions, closings and migrations.
      - name: post_links
        description: Links and duplicate links between posts.
      - name: comments
        description: Comments.
      - name: tags
        description: Tags.
      - name: dump_tables
        description: A table of the dump, the file that it came from, and the dump's name and site.
      - name: set_aside
        description: A row of the dump that was not loaded, and why.

  - name: journal
    schema: raw
    description: This site's rows of the journal, copied as each whole build starts.
    tables:
      - name: journal
        description: A synced or marked question, with its latest facts, its score and its mark.
      - name: journal_bodies
        description: A synced question's body as first seen.
      - name: journal_observations
        description: A question's score and whether it was deleted, each time that its facts changed.
      - name: journal_site
        description: One row, with this site's id in the journal, and the days that a question is watched.

  - name: encoder
    schema: raw
    description: >-
      The pretrained model that the setting `encoder` names. It is fetched once, before dbt's first
      step.
    tables:
      - name: encoder_files
        description: A piece of its configuration, its tokenizer or its weights. Empty with no encoder.
