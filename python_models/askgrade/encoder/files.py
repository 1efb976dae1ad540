"""An encoder's files as the rows of a table. They are JSON and safetensors, and hold no code."""

from collections import defaultdict

import pyarrow as pa

Files = dict[str, bytes]

CONFIG, TOKENIZER, WEIGHTS = "config.json", "tokenizer.json", "model.safetensors"
# What tuning adds: the weights that it changed, and the names of the log odds that they give.
TUNED, OUTPUTS = "tuned.safetensors", "outputs.json"
SCHEMA = pa.schema({"file": pa.string(), "piece": pa.int64(), "content": pa.large_binary()})
# DuckDB copies a value whole several times over, so a large file is cut up.
_PIECE_BYTES = 2**20


def to_table(files: Files) -> pa.Table:
    rows = [
        {"file": name, "piece": piece, "content": content[start : start + _PIECE_BYTES]}
        for name, content in files.items()
        for piece, start in enumerate(range(0, len(content), _PIECE_BYTES))
    ]
    return pa.Table.from_pylist(rows, SCHEMA)


def from_table(table: pa.Table) -> Files:
    pieces = defaultdict(list)
    for row in table.sort_by("piece").to_pylist():
        pieces[row["file"]].append(row["content"])
    return {name: b"".join(contents) for name, contents in sorted(pieces.items())}
