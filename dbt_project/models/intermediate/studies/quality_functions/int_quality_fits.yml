models:
  - name: int_quality_fits
    description: >-
      A quality function's weights, its fitness by generation and its value for each sampled
      question.
    config:
      materialized: reusable_table
      meta: {settings: [seed, folds, population, generations, max_fit_size]}
