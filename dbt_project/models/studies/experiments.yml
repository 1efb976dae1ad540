models:
  - name: experiments
    description: An experiment, and whether this site had enough examples for it.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [name, dataset]}
    columns:
      - name: name
        data_type: varchar
        description: The experiment.
      - name: dataset
        data_type: varchar
        description: The questions that it runs on.
      - name: status
        data_type: varchar
        description: >-
          `ran` or `skipped`.
      - name: reason
        data_type: varchar
        description: >-
          Why it was skipped: the counts, and the setting that would help.
