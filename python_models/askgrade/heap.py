"""How this process takes memory, and hands it back."""

import ctypes
import gc
import platform
from contextlib import suppress

import duckdb
import joblib
import pyarrow as pa

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE_ARRAY_BYTES = 4 * 2**20
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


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
    """dbt and the scorer make many small objects, which Python would keep searching for cycles."""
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
