models:
  - name: expansion_scores
    description: >-
      A configuration of the second paper (its Tables IV to VII), cross-validated on balanced
      samples. Bad means a score below zero. What does not apply to a method is null. The view floor
      and the neighbours' scores and answers are hindsight, as in the paper. Empty when the study is
      skipped.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [method, fields, ranking, k, ngram, with_answers]}
    columns:
      - name: method
        data_type: varchar
        description: >-
          The baselines naive_bayes, knn (the neighbours' majority) and score_sum (the sign of their
          summed scores), or expansion.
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
        description: The neighbours used.
      - name: ngram
        data_type: bigint
        description: The longest n-grams that Naive Bayes counts.
      - name: with_answers
        data_type: boolean
        description: Whether expansion adds the neighbours' answers too.
      - name: accuracy
        data_type: double
        description: The share of questions classed rightly, from 0 to 1. Guessing gives 0.5.
      - name: accuracy_low
        data_type: double
        description: The low end of its 95% interval.
      - name: accuracy_high
        data_type: double
        description: The high end of that interval.
      - name: accuracy_sd
        data_type: double
        description: >-
          Its standard deviation over the samples. They overlap, so this understates the
          uncertainty. Null with one sample.
      - name: is_best_baseline
        data_type: boolean
        description: Whether this is the most accurate of the baselines.
      - name: accuracy_gain
        data_type: double
        description: Accuracy less the best baseline's, on the same samples and folds.
      - name: accuracy_gain_sd
        data_type: double
        description: The standard deviation of that difference over the samples.
      - name: predicted_bad
        data_type: double
        description: The questions called bad in a sample, on average.
      - name: precision_bad
        data_type: double
        description: The share of those that are bad. Null when there are none.
      - name: precision_bad_low
        data_type: double
        description: The low end of its 95% interval, at the size of one sample.
      - name: precision_bad_high
        data_type: double
        description: The high end of that interval.
      - name: recall_bad
        data_type: double
        description: The share of bad questions that are called bad.
      - name: f_bad
        data_type: double
        description: The harmonic mean of that precision and recall.
      - name: predicted_good
        data_type: double
        description: The questions called good in a sample, on average.
      - name: precision_good
        data_type: double
        description: The share of those that are good. Null when there are none.
      - name: precision_good_low
        data_type: double
        description: The low end of its 95% interval, at the size of one sample.
      - name: precision_good_high
        data_type: double
        description: The high end of that interval.
      - name: recall_good
        data_type: double
        description: The share of good questions that are called good.
      - name: f_good
        data_type: double
        description: The harmonic mean of that precision and recall.
      - name: sample_count
        data_type: bigint
        description: The balanced samples.
      - name: sample_size
        data_type: bigint
        description: The questions in each.
