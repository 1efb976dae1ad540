"""Embeds questions with the encoder as it was pretrained."""

from contextlib import suppress
from hashlib import sha256

import duckdb
import numpy as np
import pyarrow as pa

from askgrade.encoder.files import Files
from askgrade.encoder.network import Network
from askgrade.encoder.passages import EMBEDDED_TOKENS, reading_sample, subject_of
from askgrade.encoder.schemas import EMBEDDINGS
from askgrade.progress import progress

_KEY = "question_id, asked_at, digest"
_ROWS_AT_ONCE = 1024


class Embedder:
    def __init__(self, files: Files) -> None:
        self._network = Network(files, EMBEDDED_TOKENS)

    def embed(self, questions: pa.Table | pa.RecordBatch) -> pa.Array:
        """Each question's mean token state, scaled to a signed byte for each dimension."""
        texts = [subject_of(row) for row in questions.select(["title", "prose"]).to_pylist()]
        means = self._network.mean_states([each.ids for each in self._network.tokenize(texts)])
        scaled = 127 * means / np.abs(means).max(axis=1, keepdims=True).clip(min=1e-9)
        return pa.array([row.tobytes() for row in scaled.round().astype(np.int8)], pa.binary())


def embed_questions(
    session: duckdb.DuckDBPyConnection,
    files: Files,
    questions: duckdb.DuckDBPyRelation,
    earlier_table: str,
) -> duckdb.DuckDBPyRelation:
    """The rows of int_embeddings. Only those that its earlier table lacks are computed."""
    earlier = session.from_arrow(EMBEDDINGS.empty_table())
    with suppress(duckdb.CatalogException):
        earlier = session.sql(f"from {earlier_table}")
    encoder = sha256(b"".join([*files.values(), reading_sample().encode()])).hexdigest()
    digest = f"md5(concat('{encoder}', title, chr(10), prose)) as digest"
    wanted = questions.select(f"question_id, asked_at, title, prose, {digest}")
    missing = wanted.join(earlier, _KEY, "anti")
    embedder, embedded = Embedder(files), []
    with progress("Embedding questions", len(missing)) as advance:
        for batch in missing.to_arrow_reader(_ROWS_AT_ONCE):
            keys = batch.select(EMBEDDINGS.names[:-1])
            embedded.append(keys.append_column("embedding", embedder.embed(batch)))
            advance(len(batch))
    new = session.from_arrow(pa.Table.from_batches(embedded, EMBEDDINGS))
    return earlier.join(wanted, _KEY, "semi").union(new)
