"""What the dbt Python models share: settings, the cache folder and streaming."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from tqdm import tqdm

from askgrade.build.memory import release_memory
from askgrade.errors import AskgradeError
from askgrade.parallel import map_shards

SHARD_ROWS = 4096


def settings(build: DuckDBPyRelation, *names: str) -> dict[str, Any]:
    """Read settings from meta.build. Naming one is what reruns a model when it changes."""
    return dict(build.select(*names).to_arrow_table().to_pylist()[0])


def variable(session: DuckDBPyConnection, name: str) -> str:
    """Read one of the variables that the plugin sets."""
    return str(session.execute("select getvariable(?)", [name]).fetchall()[0][0])


def cache_folder(session: DuckDBPyConnection) -> Path:
    return Path(variable(session, "cache_folder"))


def read_all(session: DuckDBPyConnection, rows: DuckDBPyRelation) -> pa.Table:
    """Read a relation, and free what DuckDB used for that before the real work starts."""
    table = rows.to_arrow_table()
    release_memory(session)
    return table


def stream(
    function: Callable[[pa.RecordBatch], pa.RecordBatch], rows: DuckDBPyRelation, label: str
) -> pa.RecordBatchReader:
    """Apply a function to a relation shard by shard, with only a few shards in memory."""
    reader = rows.to_arrow_reader(SHARD_ROWS)
    empty = function(pa.RecordBatch.from_pylist([], schema=reader.schema))
    shards = tqdm(reader, desc=label, unit=" shards", delay=5, leave=False, disable=None)
    return pa.RecordBatchReader.from_batches(
        empty.schema, chain([empty], map_shards(function, shards))
    )


@contextmanager
def plain_errors() -> Iterator[None]:
    """Have dbt print an error that is meant for the user without a traceback."""
    try:
        yield
    except AskgradeError as error:
        sys.tracebacklimit = 0
        raise error from None
