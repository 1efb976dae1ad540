"""What stands between dbt and the warehouse, and makes a build one transaction."""
