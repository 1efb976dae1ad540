models:
  - name: quality_function_fitness
    description: A generation of the genetic algorithm that found a quality function.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [dataset, metric_set, variant, generation]}
    columns:
      - name: dataset
        data_type: varchar
        description: The dataset, as in studies.samples.
      - name: metric_set
        data_type: varchar
        description: >-
          The metric set: `surface`, `readability` or `popularity`.
      - name: variant
        data_type: varchar
        description: >-
          `published` is the paper's method. `tuned` has rank scaling and an intercept, and runs
          until it stops improving.
      - name: generation
        data_type: bigint
        description: The generation. The random first one is 0.
      - name: best_fitness
        data_type: double
        description: >-
          The share of the training questions that the best individual classifies rightly.
      - name: mean_fitness
        data_type: double
        description: The mean of that share over the individuals.
