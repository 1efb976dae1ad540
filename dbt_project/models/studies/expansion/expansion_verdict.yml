models:
  - name: expansion_verdict
    description: >-
      Whether expansion helps on this site, in one row: the paper's best configuration (T_TB, BM25,
      three neighbours, bigrams) against the best baseline. Empty when the study is skipped.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [verdict]}
    columns:
      - name: verdict
        data_type: varchar
        description: >-
          It is "no better than a coin" when neither accuracy's interval lies above 0.5. Otherwise it
          is "helps" or "hurts" when the gain's lies above or below zero, else "no clear
          difference".
      - name: baseline_method
        data_type: varchar
        description: The method of the most accurate baseline.
      - name: baseline_ngram
        data_type: bigint
        description: Its longest n-grams, if it is Naive Bayes.
      - name: baseline_accuracy
        data_type: double
        description: Its accuracy, from 0 to 1.
      - name: expansion_accuracy
        data_type: double
        description: The accuracy with expansion.
      - name: accuracy_gain
        data_type: double
        description: The second less the first.
      - name: accuracy_gain_low
        data_type: double
        description: >-
          The low end of the gain's 95% interval, which covers the luck of the questions, the
          samples and the training.
      - name: accuracy_gain_high
        data_type: double
        description: The high end of that interval.
      - name: question_count
        data_type: bigint
        description: The different questions in all the samples.
      - name: is_as_published
        data_type: boolean
        description: Whether the experiment ran with the paper's values.
      - name: values_used
        data_type: varchar
        description: >-
          Those that it ran with, in a sentence. studies.experiments has them as columns.
