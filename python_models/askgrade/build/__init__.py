"""What stands between dbt and the warehouse: settings, guards and the run itself."""
