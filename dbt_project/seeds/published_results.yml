seeds:
  - name: published_results
    description: >-
      A figure from one of the two papers, measured on Stack Overflow. The columns that do not apply
      to it are null, so join with `is not distinct from`.
    config:
      schema: studies
      # dbt would otherwise load the file into the columns that an earlier release gave the table.
      full_refresh: true
      column_types:
        source_table: varchar
        quantile: double
        surface_quantile: double
        readability_quantile: double
        popularity_quantile: double
        k: bigint
        ngram: bigint
        with_answers: boolean
        value: double
    data_tests:
      - unique_key:
          arguments:
            columns: [
              paper, source_table, dataset, metric_sets, side, quantile,
              surface_quantile, readability_quantile, popularity_quantile, rule, metric,
              method, fields, ranking, k, ngram, measure
            ]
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
        description: The table in this schema that holds the site's own figure.
      - name: dataset
        data_type: varchar
        description: The dataset, as in studies.samples.
      - name: metric_sets
        data_type: varchar
        description: A tree's metric sets, or a quality function's one.
      - name: side
        data_type: varchar
        description: The side of a leaf, a tail or an intersection, `bad` or `good`.
      - name: quantile
        data_type: double
        description: The quantile of a tail.
      - name: surface_quantile
        data_type: double
        description: An intersection's tail of the surface function.
      - name: readability_quantile
        data_type: double
        description: An intersection's tail of the readability function.
      - name: popularity_quantile
        data_type: double
        description: An intersection's tail of the popularity function.
      - name: size_range
        data_type: varchar
        description: The size range that the paper lists an intersection under.
      - name: rule
        data_type: varchar
        description: >-
          A leaf's conditions as SQL over marts.question_metrics. The paper's one scaled threshold,
          of the share of code, is given in percent.
      - name: metric
        data_type: varchar
        description: The metric that a weight belongs to.
      - name: method
        data_type: varchar
        description: The classifier, as in studies.expansion_scores.
      - name: fields
        data_type: varchar
        description: The fields of the query and of the index.
      - name: ranking
        data_type: varchar
        description: The retrieval model.
      - name: k
        data_type: bigint
        description: The number of similar questions.
      - name: ngram
        data_type: bigint
        description: The longest run of words that is a feature.
      - name: with_answers
        data_type: boolean
        description: Whether the similar questions' answers are added too.
      - name: measure
        data_type: varchar
        description: The column of the study's table that the figure corresponds to.
      - name: value
        data_type: double
        description: >-
          The figure: a count for `size`, from -1 to 1 for `weight`, otherwise from 0 to 1.
