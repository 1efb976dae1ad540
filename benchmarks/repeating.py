"""Makes a large dump of real text, by repeating a smaller one."""

import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from askgrade.dump.columns import TABLES
from askgrade.dump.load import load_dump
from askgrade.synthetic.rows import as_bytes, as_written, rows

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_ESCAPES |= {"\n": "&#xA;", "\r": "&#xD;", "\t": "&#x9;"}


def repeat_dump(dump: Path, copies: int, folder: Path) -> None:
    """Write XML in which the copies follow one another in the dump's own span of time."""
    folder.mkdir()
    with tempfile.TemporaryDirectory() as cache:
        load_dump(str(dump), Path(cache))
        tables = {name: pq.read_table(Path(cache, "load", f"{name}.parquet")) for name in TABLES}
    asked = tables["posts"]["CreationDate"].to_numpy()
    stride = max(pc.max(table["Id"]).as_py() or 0 for table in tables.values()) + 1
    for name, table in tables.items():
        if not len(table):
            continue
        root = name.replace("_", "")
        with (folder / f"{root}.xml").open("wb") as file:
            file.write(f"<{root}>\n".encode())
            for copy in range(copies):
                for batch in table.select(list(TABLES[name])).to_batches(10_000):
                    columns = {}
                    for column, values in zip(batch.schema.names, batch.columns, strict=True):
                        if column.endswith("Id") and not column.endswith(("TypeId", "ReasonId")):
                            values = pc.add(values, copy * stride)
                        elif pa.types.is_timestamp(values.type):
                            since = values.to_numpy(zero_copy_only=False) - asked.min()
                            moved = asked.min() + (copy * np.ptp(asked) + since) / copies
                            values = as_written(pa.array(moved.astype("M8[ms]")))
                        elif pa.types.is_string(values.type):
                            values = _escaped(values)
                        columns[column] = values
                    file.write(as_bytes(rows(**columns)))
            file.write(f"</{root}>\n".encode())


def _escaped(texts: pa.Array) -> pa.Array:
    for sign, entity in _ESCAPES.items():
        texts = pc.replace_substring(texts, sign, entity)
    # lxml refuses the other control characters.
    return pc.replace_substring_regex(texts, r"[\x00-\x1f]", "")
