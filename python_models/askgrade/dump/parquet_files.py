"""Writes one table's batches as a Parquet file."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from askgrade.dump.typed import schema_of

# DuckDB holds a row group for each of its threads, so these set its memory too.
_GROUP_BYTES = 16 << 20
_GROUP_ROWS = 122_880


class TableWriter:
    """Numbers the rows from 1 and gathers them into row groups of a modest size."""

    def __init__(self, table: str, folder: Path) -> None:
        self.rows = 0
        self._held: list[pa.RecordBatch] = []
        self._held_bytes = self._held_rows = 0
        schema = schema_of(table).append(pa.field("RowNumber", pa.int64()))
        self._writer = pq.ParquetWriter(
            folder / f"{table}.parquet",
            schema,
            compression="lz4",
            use_dictionary=False,
            write_statistics=[field.name for field in schema if field.type != pa.string()],
        )

    def write(self, batch: pa.RecordBatch) -> None:
        numbers = np.arange(self.rows + 1, self.rows + 1 + len(batch), dtype=np.int64)
        self._held.append(batch.append_column("RowNumber", pa.array(numbers)))
        self.rows += len(batch)
        self._held_rows += len(batch)
        self._held_bytes += batch.get_total_buffer_size()
        if self._held_bytes >= _GROUP_BYTES or self._held_rows >= _GROUP_ROWS:
            self._flush()

    def close(self) -> None:
        try:
            self._flush()
        finally:
            self._writer.close()

    def _flush(self) -> None:
        held, rows = self._held, self._held_rows
        self._held, self._held_bytes, self._held_rows = [], 0, 0
        if rows:
            self._writer.write_table(pa.Table.from_batches(held))
