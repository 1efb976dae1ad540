models:
  - name: retrieval_recall
    description: >-
      How often search finds the earlier question that a duplicate was linked to, among all of the
      site's questions. Empty when there are too few duplicates.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [fields, ranking, k]}
    columns:
      - name: fields
        data_type: varchar
        description: >-
          What is sought where: T_T the title in titles, T_TB the title in titles and bodies, TB_TB
          the title and body in both.
      - name: ranking
        data_type: varchar
        description: >-
          How matches are ranked: bm25, lm (a language model) or tfidf.
      - name: k
        data_type: bigint
        description: How many results are looked at.
      - name: duplicate_count
        data_type: bigint
        description: The duplicates tried. Of more than 3,000, a seeded sample of that size.
      - name: found_count
        data_type: bigint
        description: Those with an original among the first k results.
      - name: recall
        data_type: double
        description: Their share.
      - name: recall_low
        data_type: double
        description: The low end of its 95% interval.
      - name: recall_high
        data_type: double
        description: The high end of that interval.
