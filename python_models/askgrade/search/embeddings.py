"""Every question's embedding as it lies in the cache, and the search for the nearest earlier ones.

The search compares the signs of all the earlier embeddings, at 48 bytes a question for MiniLM, and
then the cosines of the best few. On Travel that kept over 98% of the twenty nearest.

NumPy does this in 2.4 ms for one question among 500,000. Faiss took 4.9 ms (1.3 in batches), and it
aborts beside PyTorch on macOS. USearch took 40 ms, and its graph cannot leave out later questions.
"""

from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation
from numpy.typing import NDArray

from askgrade.arrays import Integers, Vectors
from askgrade.search.hits import smallest
from askgrade.search.index import SearchIndex
from askgrade.warehouse import written_whole

NEAREST = 50
_SHORTLIST = 300
_ROWS_AT_ONCE = 8192
# The mean of this many of the oldest questions is taken off every embedding. Unrelated questions
# then have a cosine near zero whatever the model, and some models would give them 0.8.
_CENTRED_ON = 1000


class Embeddings:
    """Row i belongs to the question at position i of the search index. The file is mapped."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._stored = np.load(file, mmap_mode="r")
        oldest = _of_length_one(self._stored[:_CENTRED_ON])
        self._centre = oldest.sum(axis=0) / (len(oldest) + 1)

    def __reduce__(self) -> tuple[type[Embeddings], tuple[Path]]:
        # A worker maps the file itself.
        return Embeddings, (self.file,)

    def at(self, positions: Integers | slice) -> Vectors:
        """These questions' vectors. The product of two is their cosine."""
        return self._centred(self._stored[positions])

    def of(self, embeddings: pa.Array) -> Vectors:
        """The same for questions that are not stored, given what the encoder made of them."""
        return self._centred(_matrix(embeddings))

    def nearest(self, vectors: Vectors, ends: Integers) -> list[tuple[Integers, Vectors]]:
        """For each vector, the nearest positions below its end and their cosines, nearest first."""
        found = []
        for vector, signs, end in zip(vectors, _signs(vectors).T, ends, strict=True):
            distances = np.zeros(end, np.uint16)
            for stored, own in zip(self._stored_signs, signs, strict=True):
                distances += np.bitwise_count(stored[:end] ^ own)
            near = smallest(distances, _SHORTLIST)
            cosines = np.einsum("ij,j->i", self.at(near), vector)
            best = smallest(-cosines, NEAREST)
            found.append((near[best], cosines[best]))
        return found

    @cached_property
    def _stored_signs(self) -> NDArray[np.uint64]:
        # This reads the whole file, and only a search needs it.
        starts = range(0, len(self._stored), _ROWS_AT_ONCE)
        return np.hstack([_signs(self.at(slice(s, s + _ROWS_AT_ONCE))) for s in starts])

    def _centred(self, rows: NDArray[np.int8]) -> Vectors:
        return _of_length_one(_of_length_one(rows) - self._centre)


def open_embeddings(stored: DuckDBPyRelation, index: SearchIndex, cache: Path) -> Embeddings | None:
    """The rows of int_embeddings, or None if it has none. The cache's file is made if need be."""
    if not len(stored):
        return None
    if not (file := embeddings_file(stored, cache)).exists():
        with written_whole(file) as part:
            _write(stored, index, part)
    return Embeddings(file)


def embeddings_file(stored: DuckDBPyRelation, cache: Path) -> Path:
    """A file is named by its content, so a build never rewrites one that is being read."""
    [(name,)] = stored.aggregate("sum(hash(question_id, asked_at, embedding))").fetchall()
    return cache / "embeddings" / f"{name}.npy"


def _write(stored: DuckDBPyRelation, index: SearchIndex, file: Path) -> None:
    [(width,)] = stored.aggregate("max(octet_length(embedding))").fetchall()
    with file.open("wb") as output:
        header = {"descr": "|i1", "fortran_order": False, "shape": (len(index), width)}
        np.lib.format.write_array_header_1_0(output, header)
        # On a full disk, writing through a map would kill the process without a message.
        np.zeros((len(index), width), np.int8).tofile(output)
    rows = np.load(file, mmap_mode="r+")
    for batch in stored.select("question_id, embedding").to_arrow_reader(_ROWS_AT_ONCE):
        rows[index.locate(batch["question_id"].to_numpy())] = _matrix(batch["embedding"])
    rows.flush()


def _matrix(embeddings: pa.Array) -> NDArray[np.int8]:
    """A stored embedding has a byte for each dimension."""
    return np.frombuffer(b"".join(embeddings.to_pylist()), np.int8).reshape(len(embeddings), -1)


def _of_length_one(rows: NDArray[np.int8] | Vectors) -> Vectors:
    vectors = rows.astype(np.float32)
    return vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None].clip(min=1e-9)


def _signs(rows: Vectors) -> NDArray[np.uint64]:
    """A column for each row, with a bit for each of its dimensions."""
    bits = np.pad(rows > 0, [(0, 0), (0, -rows.shape[1] % 64)])
    return np.ascontiguousarray(np.packbits(bits, axis=1).view(np.uint64).T)
