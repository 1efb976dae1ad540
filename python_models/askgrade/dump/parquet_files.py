"""Writes one table's batches as a Parquet file."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from askgrade.dump.typed import schema_of


class TableWriter(pq.ParquetWriter):
    """Numbers the rows from 1, and makes a row group of each batch."""

    def __init__(self, table: str, folder: Path) -> None:
        self.rows = 0
        schema = schema_of(table).append(pa.field("RowNumber", pa.int64()))
        super().__init__(
            folder / f"{table}.parquet",
            schema,
            compression="lz4",
            use_dictionary=False,
            write_statistics=[field.name for field in schema if field.type != pa.string()],
        )

    def add(self, batch: pa.RecordBatch) -> None:
        if len(batch):
            numbers = np.arange(len(batch), dtype=np.int64) + self.rows + 1
            self.write_batch(batch.append_column("RowNumber", pa.array(numbers)))
            self.rows += len(batch)
