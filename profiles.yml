askgrade:
  target: warehouse
  outputs:
    warehouse:
      type: duckdb
      path: "{{ env_var('ASKGRADE_WAREHOUSE', 'askgrade.duckdb') }}"
      # One model at a time: DuckDB and the Python steps each use every core already.
      threads: 1
      config_options:
        storage_compatibility_version: v1.5.0
      plugins:
        - module: askgrade.build.plugin
