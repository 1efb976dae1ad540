seeds:
  - name: risk_phrases
    description: >-
      The risk model's numeric features beyond the 40 metrics, and a statement that a reason may make
      about a feature. A feature with no phrase counts in the risk, but never words a reason.
    # dbt would otherwise pour these rows into the columns of an earlier release's table.
    config: {full_refresh: true}
    data_tests:
      - unique_key:
          arguments: {columns: [name, phrase]}
    columns:
      - name: name
        data_type: varchar
        description: A column of int_risk_inputs.
      - name: family
        data_type: varchar
        description: >-
          Its family in the ablation, on its first row. Empty for a metric, whose family is its set.
      - name: topic
        data_type: varchar
        description: >-
          Features of one topic make one reason. It is on the first row, and empty for a feature
          that stands alone.
      - name: direction
        data_type: varchar
        description: >-
          The statement is made only where the feature `raises` or `lowers` the risk. Empty for both.
      - name: holds_if
        data_type: varchar
        description: >-
          Conditions on the value, all of which must hold: `=0`, `>2`, `<10`, or `low` and `high`
          for the outer quarters of the training questions.
      - name: phrase
        data_type: varchar
        description: >-
          The reason. {n} is the value, {s} a plural's ending, {days} the value as a length of time,
          {usual} the median, and {tag} the tag that the value belongs to.
      - name: advice
        data_type: varchar
        description: What the author can do about it.
      - name: premise
        data_type: varchar
        description: >-
          What the advice needs: `answerable` (neither a poll nor off topic), `fault` (the text also
          tells of one), or the name of an edit in risk/edits.py that must lower the risk.
