"""Keeps a build within its memory limit."""

import ctypes
import gc
import platform
from contextlib import suppress

import duckdb
import joblib
import pyarrow as pa

from askgrade.build.settings import memory_bytes
from askgrade.warehouse import read_rows

# By default a build may use a GiB for each core, or for each million posts, within these bounds.
_LEAST_GIB, _MOST_GIB_PER_CORE = 2, 2
# The rest of the limit is for dbt itself and for the Python steps.
_DUCKDB_SHARE = 0.25
_BYTES_PER_DUCKDB_THREAD = 256 * 2**20
_POSTS = "(select count(*) as rows from raw.posts)"
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE_ARRAY_BYTES = 4 * 2**20
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def limit_memory(connection: duckdb.DuckDBPyConnection, limit: str | None) -> None:
    """Give DuckDB its share of a build that may use this much memory in all."""
    cores = joblib.cpu_count()
    posts = sum(row["rows"] for row in read_rows(connection, _POSTS))
    default_gib = min(max(_LEAST_GIB, cores, posts // 10**6), cores * _MOST_GIB_PER_CORE)
    total = memory_bytes(limit) if limit else default_gib * 2**30
    share = int(total * _DUCKDB_SHARE)
    threads = max(1, min(cores, share // _BYTES_PER_DUCKDB_THREAD))
    connection.execute(f"set memory_limit = '{share}B'; set threads = {threads}")


def share_heaps() -> None:
    """Have threads reuse each other's freed memory, which takes a third off the peak.

    By default Arrow keeps a heap for each thread, and glibc up to eight for each core.
    """
    pa.set_memory_pool(pa.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        set_option = ctypes.CDLL(None).mallopt
        set_option(_M_ARENA_MAX, joblib.cpu_count())
        # NumPy asks for huge pages for its large arrays. In the heap, those would later fill the
        # gaps that were handed back, so such arrays are kept out of it.
        set_option(_M_MMAP_THRESHOLD, _LARGE_ARRAY_BYTES)
        set_option(_M_TRIM_THRESHOLD, 8 * _LARGE_ARRAY_BYTES)


def collect_garbage_seldom() -> None:
    """By default Python spends a tenth of a small build searching dbt's objects for cycles."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def release_memory(connection: duckdb.DuckDBPyConnection) -> None:
    """Hand back what earlier work left in DuckDB and in the C library, for Python to use."""
    [(limit,)] = connection.execute("select current_setting('memory_limit')").fetchall()
    # Lowering DuckDB's limit for a moment is the way to empty its cache of blocks.
    with suppress(duckdb.OutOfMemoryException):
        connection.execute("set memory_limit = '64MB'")
    connection.execute(f"set memory_limit = '{limit}'")
    gc.collect(1)
    pa.default_memory_pool().release_unused()
