"""Reads a table that was exported as CSV or Parquet, where any column may be missing."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from askgrade.dump.columns import TABLES, fold, named_columns, required_columns
from askgrade.dump.csv_rows import csv_rows
from askgrade.dump.streams import CHUNK_BYTES, MAX_ROW_BYTES, DamageError, text_of
from askgrade.dump.typed import typed_column

_BATCH_ROWS = 16_384
_BATCH_BYTES = 8 << 20


def csv_batches(chunks: Iterable[bytes], table: str) -> Iterator[pa.RecordBatch]:
    """The table's known columns, as strings."""
    held: list[dict[str, str]] = []
    size = 0

    def counted(chunk: bytes) -> bytes:
        nonlocal size
        # A batch ends at its first row past _BATCH_BYTES, so the excess belongs to one row.
        if size > _BATCH_BYTES + MAX_ROW_BYTES:
            raise DamageError(f"the row passes the limit of {MAX_ROW_BYTES >> 20} MiB", len(held))
        size += len(chunk)
        return chunk

    for line, row in csv_rows(text_of(map(counted, chunks)), _names(table)):
        if isinstance(row, str):
            raise DamageError(f"on line {line:,}, {row}. Export the table again", len(held))
        if row:
            held.append(row)
        if len(held) == _BATCH_ROWS or size > _BATCH_BYTES:
            yield from _batch(held)
            held, size = [], 0
    yield from _batch(held)


def parquet_batches(path: Path, table: str) -> Iterator[pa.RecordBatch]:
    """The table's known columns, in the types that the file gives them."""
    try:
        with pq.ParquetFile(path, buffer_size=CHUNK_BYTES, pre_buffer=False) as file:
            header = file.schema_arrow.names
            columns = zip(header, named_columns(header, _names(table)), strict=True)
            if not (names := {heading: name for heading, name in columns if name}):
                raise DamageError(f"it has none of the columns of {table}, such as Id")
            for batch in file.iter_batches(_BATCH_ROWS, columns=list(names), use_threads=False):
                batch.validate(full=True)
                yield batch.rename_columns(names)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise DamageError(f"it is not a whole Parquet file ({error}). Export it again") from None


def complete(batch: pa.RecordBatch, table: str, trail: Iterable[str], rows: int) -> pa.RecordBatch:
    """Supply the columns that an export left out, where its path or its other columns imply them.

    `rows` is the number of the table's rows that came before the batch.
    """
    # A partitioned table keeps a column in its folders' names, as in PostTypeId=1/part.parquet.
    for heading, is_partition, value in (unquote(name).partition("=") for name in trail):
        name = _names(table).get(fold(heading))
        if is_partition and name and name not in batch.schema.names:
            value = value.replace("__HIVE_DEFAULT_PARTITION__", "")
            batch = batch.append_column(name, pa.repeat(value, len(batch)))
    names = batch.schema.names
    # Nothing refers to the id of a vote or a badge, so its position will do.
    if "Id" not in names and table not in ("posts", "users"):
        batch = batch.append_column("Id", pa.array(np.arange(len(batch)) + rows + 1))
    if table == "posts" and "PostTypeId" not in names and "Title" in names:
        # Only an answer has a parent, and only a question has a title. Anything else stays null.
        parent, title = (typed_column(batch, n, table).is_valid() for n in ("ParentId", "Title"))
        batch = batch.append_column("PostTypeId", pc.if_else(parent, 2, pc.if_else(title, 1, None)))
    if missing := [name for name in required_columns(table) if name not in batch.schema.names]:
        raise DamageError(f"it has no column {' or '.join(missing)}. Export it with that")
    return batch


def _names(table: str) -> dict[str, str]:
    return {fold(name): name for name in TABLES[table]}


def _batch(rows: list[dict[str, str]]) -> Iterator[pa.RecordBatch]:
    columns = {}
    for name in set().union(*rows) - {""}:
        cells = [row.get(name) for row in rows]
        try:
            columns[name] = pa.array(cells, pa.string())
        except UnicodeEncodeError as error:
            problem = f"column {name} is not UTF-8 text. Save the file as CSV UTF-8"
            raise DamageError(problem, cells.index(error.object)) from None
    if rows:
        yield pa.record_batch(columns)
