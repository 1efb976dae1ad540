"""Reads a table that was exported as CSV or Parquet, where any column may be missing."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from askgrade.dump.columns import TABLES, fold, required_columns
from askgrade.dump.csv_rows import CsvRows, lines_of, locate
from askgrade.dump.streams import CHUNK_BYTES, DamageError

_BATCH_ROWS = 8192
_BATCH_CHARACTERS = 8 << 20


def csv_batches(utf8: Iterable[bytes], table: str) -> Iterator[pa.RecordBatch]:
    """The table's known columns, as strings."""
    characters = 0

    def counted(chunks: Iterable[bytes]) -> Iterator[bytes]:
        nonlocal characters
        for chunk in chunks:
            characters += len(chunk)
            yield chunk

    rows = CsvRows(lines_of(counted(utf8)), _names(table))
    held: list[list[str]] = []
    for line, cells in rows:
        if isinstance(cells, str):
            raise DamageError(f"on line {line:,}, {cells}. Export the table again", len(held))
        held.append(cells)
        if len(held) == _BATCH_ROWS or characters > _BATCH_CHARACTERS:
            yield _batch(held, rows.positions)
            held, characters = [], 0
    if held:
        yield _batch(held, rows.positions)


def parquet_batches(path: Path, table: str) -> Iterator[pa.RecordBatch]:
    """The table's known columns, in the types that the file gives them."""
    try:
        with pq.ParquetFile(path, buffer_size=CHUNK_BYTES, pre_buffer=False) as file:
            header = file.schema_arrow.names
            names = {header[at]: name for name, at in locate(header, _names(table)).items()}
            if not names:
                raise DamageError(f"it has none of the columns of {table}, such as Id")
            for batch in file.iter_batches(_BATCH_ROWS, columns=list(names), use_threads=False):
                batch.validate(full=True)
                yield batch.rename_columns(names)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise DamageError(f"it is not a whole Parquet file ({error}). Export it again") from None


def complete(batches: Iterable[pa.RecordBatch], table: str) -> Iterator[pa.RecordBatch]:
    """Supply the required columns that an export left out, where its others imply them."""
    rows = 0
    for batch in batches:
        names = batch.schema.names
        # Nothing refers to the id of a vote or a badge, so its position will do.
        if "Id" not in names and table not in ("posts", "users"):
            batch = batch.append_column("Id", pa.array(np.arange(len(batch)) + rows + 1))
        if table == "posts" and "PostTypeId" not in names and "Title" in names:
            batch = batch.append_column("PostTypeId", _post_types(batch))
        if missing := [name for name in required_columns(table) if name not in batch.schema.names]:
            raise DamageError(f"it has no column {' or '.join(missing)}. Export it with that")
        rows += len(batch)
        yield batch


def _post_types(posts: pa.RecordBatch) -> pa.Array:
    """Only a question has a title, and only an answer has a parent. Anything else stays null."""

    def has(name: str) -> pa.Array:
        values = posts[name] if name in posts.schema.names else pa.nulls(len(posts))
        return pc.not_equal(values.cast(pa.string()), "").fill_null(False)

    return pc.if_else(has("ParentId"), 2, pc.if_else(has("Title"), 1, None))


def _names(table: str) -> dict[str, str]:
    return {fold(name): name for name in TABLES[table]}


def _batch(rows: list[list[str]], positions: dict[str, int]) -> pa.RecordBatch:
    columns = {}
    for name, position in positions.items():
        cells = [row[position] for row in rows]
        try:
            columns[name] = pa.array(cells, pa.string())
        except UnicodeEncodeError as error:
            problem = f"column {name} is not UTF-8 text. Save the file as CSV UTF-8"
            raise DamageError(problem, cells.index(error.object)) from None
    return pa.record_batch(columns)
