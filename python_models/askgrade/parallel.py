"""Runs a pure function over shards, on this machine's cores or on a Dask cluster."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Semaphore
from typing import Any

import joblib
import numpy as np
import pyarrow as pa

from askgrade.errors import AskgradeError
from askgrade.heap import collect_garbage_seldom, share_heaps

_CONNECT_SECONDS = 10
_cluster: Any = None
_folder = Path()


def use_cluster(scheduler: str | None, folder: Path) -> None:
    """Send all later shards to the Dask scheduler at this address, or keep them here if None.

    The workers must see `folder`.
    """
    global _cluster, _folder
    if _cluster:
        _cluster.close()
    _cluster, _folder = None, folder / "shared"
    shutil.rmtree(_folder, ignore_errors=True)
    if not scheduler:
        return
    try:
        import dask
        from distributed import Client
    except ImportError:
        raise AskgradeError(
            'dask_scheduler needs Dask. In the checkout, run: pip install ".[dask]"'
        ) from None
    dask.config.set({"distributed.admin.large-graph-warning-threshold": "4GB"})
    try:
        _cluster = Client(scheduler, timeout=_CONNECT_SECONDS)
        _cluster.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise AskgradeError(
            f"Found no Dask scheduler with a worker at {scheduler} ({error}). "
            "Start them, or build on this machine with --set dask_scheduler="
        ) from None


@contextmanager
def shared[Result](arrays: Result) -> Iterator[Callable[[], Result]]:
    """Gives a function by which a shard gets these arrays. A worker maps them from a file."""
    if not _cluster:
        yield lambda: arrays
        return
    _folder.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=_folder) as scratch:
        joblib.dump(arrays, file := Path(scratch, "arrays"))
        yield partial(joblib.load, file, mmap_mode="c")


def shards_of(table: pa.Table, most_rows: int) -> Iterator[pa.Table]:
    """Cut a table into at least one shard, all of like size."""
    parts = np.array_split(np.arange(len(table)), len(table) // most_rows + 1)
    # Copies, because a slice is sent to a worker with the whole of its table.
    return (table.take(rows) for rows in parts)


def map_shards[Shard, Result](
    function: Callable[[Shard], Result], shards: Iterable[Shard]
) -> Iterator[Result]:
    """Yield `function(shard)` for each shard, in order.

    Shards are drawn in waves, because joblib alone would read ahead of a slow consumer until
    every result was in memory. The next wave is queued before this one is handed over. On this
    machine they run in threads, since the work is in libraries that let go of the GIL.
    """
    workers = max(1, sum(_cluster.nthreads().values()) if _cluster else joblib.cpu_count())
    in_turn = partial(_in_turn, Semaphore(workers), function)
    running: Iterable[Result] = ()
    for wave in batched(shards, workers, strict=False):
        started: Iterable[Result]
        if _cluster:
            # Not through joblib, which would keep the shards here if the cluster had one thread.
            tasks = (partial(_on_worker, function, shard) for shard in wave)
            futures = [_cluster.submit(task, pure=False) for task in tasks]
            started = (future.result() for future in futures)
        else:
            run = joblib.Parallel(-1, "threading", return_as="generator", batch_size=1)
            started = run([joblib.delayed(in_turn)(shard) for shard in wave])
        yield from running
        running = started
    yield from running


def _in_turn[Shard, Result](
    cores: Semaphore, function: Callable[[Shard], Result], shard: Shard
) -> Result:
    with cores:
        return function(shard)


def _on_worker[Shard, Result](function: Callable[[Shard], Result], shard: Shard) -> Result:
    _prepare_worker()
    return function(shard)


@cache
def _prepare_worker() -> None:
    """Dask has its workers hand back every freed array at once, and taking it again is slow."""
    share_heaps()
    collect_garbage_seldom()
