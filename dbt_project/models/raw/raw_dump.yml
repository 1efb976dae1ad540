models:
  - name: raw_dump
    description: >-
      The eight tables of the dump, which this model reads into typed Parquet files in the cache
      folder. It runs on every build, and does nothing when the dump has not changed.
