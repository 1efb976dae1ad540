models:
  - name: build
    description: >-
      One row that says what the tables hold: when they were built, from which dump and settings.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [status]}
    columns:
      - name: status
        data_type: varchar
        description: Always `complete`, since no other build is published.
      - name: built_at
        data_type: timestamp
        description: When these results were published, in UTC.
      - name: dump
        data_type: varchar
        description: >-
          The path or URL of the dump, `synthetic`, or `none` for synced questions alone. Unset, it
          is ASKGRADE_DUMP, else the dump that this warehouse was last built from. Failing that, it
          is `none` if a site has been named, and else the synthetic community.
      - name: site
        data_type: varchar
        description: >-
          The site's name, taken from the dump's name unless set. A host such as
          travel.stackexchange.com makes questions link to the site.
      - name: site_url
        data_type: varchar
        description: The site's address. Null when `site` is not a host.
      - name: is_synthetic
        data_type: boolean
        description: Whether the dump was made by `askgrade synthesize`.
      - name: dump_fingerprint
        data_type: varchar
        description: A digest of the names, sizes and times of the dump's files.
      - name: format_version
        data_type: integer
        description: The version of the warehouse's layout.
      - name: given_settings
        data_type: varchar[]
        description: The settings that were given to this build or an earlier one, and still hold.
      - name: very_good_score
        data_type: bigint
        description: >-
          The lowest score of class A. Unless it is set, a study may use a lower one on a small site.
        config: {meta: {limits: [1, 1000000]}}
      - name: min_views
        data_type: bigint
        description: >-
          The fewest views that a question needs to be in the expansion study. Unless it is set, it
          falls on a small site.
        config: {meta: {limits: [0, 1000000000]}}
      - name: settle_days
        data_type: bigint
        description: >-
          A question younger than this at the dump's newest post, or at the last sync that looked at
          it, has no verdict yet.
        config: {meta: {limits: [0, 36500]}}
      - name: reviews_per_day
        data_type: double
        description: The workload that the queue's cut-off is set for, unless `--per-day` gives one.
        config: {meta: {limits: [0.01, 100000]}}
      - name: recent_questions
        data_type: bigint
        description: >-
          Neighbours and risk are stored for this many of the newest settled questions, and for all
          unsettled ones.
        config: {meta: {limits: [1, 1000000000]}}
      - name: encoder
        data_type: varchar
        description: >-
          A BERT-like model's name on the Hugging Face hub, or its folder, such as
          sentence-transformers/all-MiniLM-L6-v2. It needs the extra `[encoder]`. Unset, nothing is
          downloaded.
      - name: encoder_questions
        data_type: bigint
        description: The most settled questions that the encoder is tuned on.
        config: {meta: {limits: [200, 1000000000]}}
      - name: focus_tag
        data_type: varchar
        description: The tag of the one-tag rerun of the trees. Unset, it is the most used tag.
      - name: seed
        data_type: bigint
        description: The same dump, settings and seed give the same tables.
        config: {meta: {limits: [0, 2147483647]}}
      - name: folds
        data_type: bigint
        description: The folds of both papers' cross-validation.
        config: {meta: {limits: [2, 100]}}
      - name: extremes_train_size
        data_type: bigint
        description: The most questions that a class gives to the training set of `extremes`.
        config: {meta: {limits: [1, 100000000]}}
      - name: graded_train_size
        data_type: bigint
        description: The most questions that a class gives to the training set of `graded`.
        config: {meta: {limits: [1, 100000000]}}
      - name: tree_min_leaf
        data_type: bigint
        description: >-
          The fewest questions in a leaf of a tree. Unless it is set, it falls on a small site.
        config: {meta: {limits: [1, 1000000]}}
      - name: tree_confidence
        data_type: double
        description: The confidence of the trees' pruning. Lower prunes more.
        config: {meta: {limits: [0.001, 0.5]}}
      - name: population
        data_type: bigint
        description: The individuals in a generation of the genetic algorithm.
        config: {meta: {limits: [4, 10000]}}
      - name: generations
        data_type: bigint
        description: The generations of the genetic algorithm, as published.
        config: {meta: {limits: [1, 10000]}}
      - name: max_fit_size
        data_type: bigint
        description: The most questions that any one tree or quality function is fitted on.
        config: {meta: {limits: [100, 1000000000]}}
      - name: expansion_samples
        data_type: bigint
        description: The balanced samples of the expansion study.
        config: {meta: {limits: [1, 100]}}
      - name: expansion_sample_size
        data_type: bigint
        description: The questions in each of those samples.
        config: {meta: {limits: [20, 100000]}}
      - name: expansion_ks
        data_type: bigint[]
        description: The numbers of neighbours that a question is expanded with.
        config: {meta: {limits: [1, 9]}}
      - name: baseline_k
        data_type: bigint
        description: The neighbours that vote in the expansion study's baselines.
        config: {meta: {limits: [1, 9]}}
      - name: memory_limit
        data_type: varchar
        description: >-
          The memory that the build aims to stay within, such as 8GiB, by spilling to the cache
          folder. Unset, it is 1 GiB a core and at least 2 GiB, and grows to 2 GiB a core for a dump
          of millions of posts.
      - name: dask_scheduler
        data_type: varchar
        description: >-
          The address of a Dask scheduler whose workers share the warehouse's folder. Unset, the
          heavy steps run on this machine.
