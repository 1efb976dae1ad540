askgrade:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      # The plugin attaches the file that ASKGRADE_WAREHOUSE names as `askgrade`. For a build it
      # attaches a copy, which replaces that file once it is complete.
      path: ":memory:"
      database: askgrade
      attach:
        - {path: ":memory:", alias: askgrade}
      plugins:
        - module: askgrade.build.plugin
      # One model at a time: DuckDB and the Python steps each use every core already.
      threads: 1
      config_options:
        storage_compatibility_version: v1.5.0
