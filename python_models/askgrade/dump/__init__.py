"""Reads a Stack Exchange dump, in any published form, into typed Parquet files."""
