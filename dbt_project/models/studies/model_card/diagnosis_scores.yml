models:
  - name: diagnosis_scores
    description: >-
      How well the duplicates, their originals and the problems were predicted on `test`, beside a
      plain baseline. A measure is left out where the site has nothing to take it on.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [measure, method]}
    columns:
      - name: measure
        data_type: varchar
        description: >-
          `original_first` and `original_in_top_9` are shares of the duplicates of earlier questions.
          `duplicate_roc_auc` is the area under the ROC curve of `duplicate_risk`. `problem_right`
          is the share of bad questions whose likeliest problem was theirs, and
          `likely_problem_right` is the same among those whose problem is named.
      - name: method
        data_type: varchar
        description: >-
          `askgrade`, or the baseline: `text_search` (marts.similar_questions), `tf_idf` (logistic
          regression on the terms alone) or `commonest_guess` (the commonest problem in `train`).
      - name: questions
        data_type: bigint
        description: The duplicates or the bad questions behind the score.
      - name: score
        data_type: double
        description: The share or the area.
      - name: score_low
        data_type: double
        description: The low end of its 95% interval.
      - name: score_high
        data_type: double
        description: The high end of its 95% interval.
