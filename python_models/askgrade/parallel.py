"""Runs a pure function over shards, on this machine's cores or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeVar

import joblib

Shard = TypeVar("Shard")
Result = TypeVar("Result")


def map_shards(
    function: Callable[[Shard], Result],
    shards: Iterable[Shard],
    prefer: Literal["threads", "processes"] = "threads",
) -> Iterator[Result]:
    """Yield `function(shard)` for each shard, in order."""
    yield from joblib.Parallel(n_jobs=-1, prefer=prefer, return_as="generator")(
        joblib.delayed(function)(shard) for shard in shards
    )
