"""Keeps a build within its memory limit."""

import ctypes
import platform
from contextlib import suppress

import duckdb
import joblib
import pyarrow as pa

from askgrade.build.settings import memory_bytes

_DEFAULT_BYTES_PER_CORE = 2 * 2**30
# The rest of the limit is for dbt itself and for the Python steps.
_DUCKDB_SHARE = 0.25
_BYTES_PER_DUCKDB_THREAD = 256 * 2**20
_M_ARENA_MAX = -8


def limit_memory(connection: duckdb.DuckDBPyConnection, limit: str | None) -> None:
    """Give DuckDB its share of a build that may use this much memory in all."""
    cores = joblib.cpu_count()
    total = memory_bytes(limit) if limit else cores * _DEFAULT_BYTES_PER_CORE
    share = int(total * _DUCKDB_SHARE)
    threads = max(1, min(cores, share // _BYTES_PER_DUCKDB_THREAD))
    connection.execute(f"set memory_limit = '{share}B'; set threads = {threads}")


def share_heaps() -> None:
    """Have threads reuse each other's freed memory, which takes a third off the peak.

    By default Arrow keeps a heap for each thread, and glibc up to eight for each core.
    """
    pa.set_memory_pool(pa.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, joblib.cpu_count())


def release_memory(connection: duckdb.DuckDBPyConnection) -> None:
    """Hand back what earlier work left in DuckDB and in the C library, for Python to use."""
    [(limit,)] = connection.execute("select current_setting('memory_limit')").fetchall()
    # Lowering DuckDB's limit for a moment is the way to empty its cache of blocks.
    with suppress(duckdb.OutOfMemoryException):
        connection.execute("set memory_limit = '64MB'")
    connection.execute(f"set memory_limit = '{limit}'")
    pa.default_memory_pool().release_unused()
