"""Sets DuckDB's share of a build's memory limit."""

import duckdb
import joblib

from askgrade.build.settings import memory_bytes
from askgrade.warehouse import read_rows

# By default a build may use a GiB for each core, or for each million posts, within these bounds.
_LEAST_GIB, _MOST_GIB_PER_CORE = 2, 2
# The rest of the limit is for dbt itself and for the Python steps.
_DUCKDB_SHARE = 0.25
_BYTES_PER_DUCKDB_THREAD = 256 * 2**20
_POSTS = "(select count(*) as rows from raw.posts)"


def limit_memory(connection: duckdb.DuckDBPyConnection, limit: str | None) -> None:
    """Give DuckDB its share of a build that may use this much memory in all."""
    cores = joblib.cpu_count()
    posts = sum(row["rows"] for row in read_rows(connection, _POSTS))
    default_gib = min(max(_LEAST_GIB, cores, posts // 10**6), cores * _MOST_GIB_PER_CORE)
    total = memory_bytes(limit) if limit else default_gib * 2**30
    share = int(total * _DUCKDB_SHARE)
    threads = max(1, min(cores, share // _BYTES_PER_DUCKDB_THREAD))
    connection.execute(f"set memory_limit = '{share}B'; set threads = {threads}")
