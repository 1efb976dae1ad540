"""What the dbt Python models share: settings, the cache folder and streaming."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from tqdm import tqdm

from askgrade.heap import release_memory
from askgrade.parallel import map_shards

SHARD_ROWS = 4096


def settings(session: DuckDBPyConnection, names: list[str]) -> dict[str, Any]:
    """Read the settings that a model's `meta.settings` declares, and no others."""
    return dict(session.table("raw.settings").select(*names).to_arrow_table().to_pylist()[0])


def cache_folder(session: DuckDBPyConnection) -> Path:
    """The warehouse's cache, which the plugin names in a macro that is not stored."""
    return Path(session.execute("select memory.cache_folder()").fetchall()[0][0])


def read_in_order(session: DuckDBPyConnection, questions: DuckDBPyRelation) -> pa.Table:
    """Read questions in order of asking, and free what that used before the real work starts.

    Arrow sorts them, because DuckDB needs over twice their size to join and sort in one query.
    """
    table = questions.to_arrow_table()
    release_memory(session)
    table = table.sort_by([("asked_at", "ascending"), ("question_id", "ascending")])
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


def share_table(rows: DuckDBPyRelation, file: Path) -> Callable[[], pa.Table]:
    """Write a large table to the cache, and return a function that maps it.

    A shard then reads only the rows that it looks up, and no worker is sent the table.
    """
    reader = rows.to_arrow_reader()
    with pa.ipc.new_file(file, reader.schema) as writer:
        for batch in reader:
            writer.write(batch)
    return partial(_map_table, file)


def _map_table(file: Path) -> pa.Table:
    return pa.ipc.open_file(pa.memory_map(str(file))).read_all()
