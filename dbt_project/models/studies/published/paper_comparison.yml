models:
  - name: paper_comparison
    description: >-
      A figure from one of the two papers, beside the same figure on this site. Quality functions
      are the `published` variant.
    config:
      contract: {enforced: true}
      materialized: view
    data_tests:
      - unique_key:
          arguments: {columns: [paper, source_table, dataset, configuration, measure]}
    columns:
      - name: paper
        data_type: varchar
        description: >-
          `Ponzanelli 2014` or `Arora 2015`.
      - name: source_table
        data_type: varchar
        description: The number of the table in that paper.
      - name: study
        data_type: varchar
        description: The table in this schema that the site's figure comes from.
      - name: dataset
        data_type: varchar
        description: The dataset, as in studies.samples. Null for the second paper.
      - name: configuration
        data_type: varchar
        description: The tree, leaf, tail, weight, intersection or classifier, in words.
      - name: measure
        data_type: varchar
        description: The column of the study's table.
      - name: published
        data_type: double
        description: The paper's figure, on Stack Overflow.
      - name: measured
        data_type: double
        description: This site's figure. Null when the site cannot give it.
      - name: measured_low
        data_type: double
        description: The lower end of its 95% interval, for a precision, an accuracy or an ROC area.
      - name: measured_high
        data_type: double
        description: The upper end of that interval.
      - name: measured_on
        data_type: double
        description: >-
          The questions that a precision is a share of. For the second paper, the mean over its
          samples.
      - name: difference
        data_type: double
        description: The site's figure less the paper's.
      - name: is_as_published
        data_type: boolean
        description: Whether the experiment ran with the paper's values.
      - name: values_used
        data_type: varchar
        description: >-
          Those that it ran with, in a sentence. studies.experiments has them as columns.
      - name: reason
        data_type: varchar
        description: Why the site has no such figure.
