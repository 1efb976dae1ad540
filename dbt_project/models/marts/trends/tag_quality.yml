models:
  - name: tag_quality
    description: >-
      A tag, with the share of its settled questions that turned out bad and how that has changed.
      Rank tags by the shrunk columns, in which a small tag cannot lead by luck.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [tag]}
      - in_range:
          arguments: {columns: [shrunk_bad_share], low: 0, high: 1}
    columns:
      - name: tag
        data_type: varchar
        description: The tag, as asked.
      - name: settled_count
        data_type: bigint
        description: The settled questions that have it.
      - name: bad_count
        data_type: bigint
        description: The bad ones among them.
      - name: bad_share
        data_type: double
        description: Their share.
      - name: bad_share_low
        data_type: double
        description: The low end of its 95% interval.
      - name: bad_share_high
        data_type: double
        description: The high end of that interval.
      - name: shrunk_bad_share
        data_type: double
        description: >-
          That share drawn towards the site's, and the more so the fewer its questions (empirical
          Bayes). It is the site's for all tags if they differ no more than chance would make them.
      - name: earlier_count
        data_type: bigint
        description: >-
          Its settled questions that were asked before `recent_since` of marts.site_change.
      - name: earlier_bad_count
        data_type: bigint
        description: The bad ones among them.
      - name: recent_count
        data_type: bigint
        description: Its settled questions that were asked on that day or later.
      - name: recent_bad_count
        data_type: bigint
        description: The bad ones among them.
      - name: change
        data_type: double
        description: The recent bad share less the earlier one. Null when either has no questions.
      - name: shrunk_change
        data_type: double
        description: That change drawn towards the site's in the same way.
