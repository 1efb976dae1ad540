"""Builds the search index, unless the cache already holds it."""

import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import tantivy
from duckdb import DuckDBPyRelation
from filelock import FileLock
from numpy.typing import NDArray

from askgrade.errors import AskgradeError
from askgrade.parallel import map_shards
from askgrade.search import index
from askgrade.search.counting import analyze_questions
from askgrade.search.term_counts import TermCounts

SHARD_SIZE = 8_000
# A ceiling and not an allocation: a block must never fill it, or it would become two segments.
WRITER_HEAP = 4_000_000_000

_TEXT = "concat_ws(' ', title, prose, code, array_to_string(tags, ' '))"


def ensure_index(
    questions: DuckDBPyRelation,
    fingerprint: str,
    cache_folder: Path,
    block_size: int = index.BLOCK_SIZE,
) -> index.SearchIndex:
    """The index of `questions` (question_id, asked_at, title, prose, code, tags)."""
    folder = index.index_folder(cache_folder, fingerprint)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not index.is_current(folder, fingerprint):
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                _write_blocks(folder, _write_term_counts(folder, questions), block_size)
                total_length = np.fromfile(folder / "text.lengths", np.int32).sum()
                index.write_manifest(folder, fingerprint, block_size, int(total_length))
    except OSError as error:
        raise AskgradeError(
            f"The search index cannot be written to {folder}: {error.strerror}.\n"
            "Make room there, or move the warehouse to a folder that you can write to."
        ) from None
    return index.SearchIndex(folder)


def in_order_of_asking(questions: DuckDBPyRelation) -> Iterator[pa.Table]:
    """Yield at least one table. DuckDB sorts the text once, on disk if need be."""
    reader = (
        questions.select(f"question_id, asked_at, coalesce(title, '') as title, {_TEXT} as text")
        .order("asked_at, question_id")
        .to_arrow_reader(SHARD_SIZE)
    )
    yield reader.schema.empty_table()
    yield from map(pa.table, reader)


def _write_term_counts(folder: Path, questions: DuckDBPyRelation) -> Iterator[str]:
    """Write the flat arrays, and yield each question's terms on the way."""
    terms, holders = np.empty(0, np.uint32), np.empty(0, np.int64)
    for shard in map_shards(analyze_questions, in_order_of_asking(questions)):
        _append(folder / "question_ids", shard.question_ids)
        _append(folder / "asked_at", shard.asked_at)
        _append_counts(folder, "title", shard.title)
        _append_counts(folder, "text", shard.text)
        terms, places = np.unique(np.r_[terms, shard.title.keys], return_inverse=True)
        holders = np.bincount(places, np.r_[holders, np.ones(len(shard.title.keys))])
        yield from shard.terms.to_pylist()
    _append(folder / "title.terms", terms)
    _append(folder / "title.holders", holders.astype(np.int64))


def _append_counts(folder: Path, field: str, counts: TermCounts) -> None:
    keys = folder / f"{field}.keys"
    written = keys.stat().st_size // counts.keys.itemsize if keys.exists() else 0
    for name, values in vars(replace(counts, starts=counts.starts + written)).items():
        _append(folder / f"{field}.{name}", values)


def _append(path: Path, values: NDArray[Any]) -> None:
    with path.open("ab") as file:
        file.write(values.tobytes())


def _write_blocks(folder: Path, texts: Iterable[str], block_size: int) -> None:
    for block, members in groupby(enumerate(texts), lambda member: member[0] // block_size):
        path = index.block_folder(folder, block * block_size)
        path.mkdir()
        # One thread keeps the documents in order.
        writer = tantivy.Index(index.schema(), str(path)).writer(WRITER_HEAP, num_threads=1)
        for position, text in members:
            document = tantivy.Document()
            document.add_unsigned("position", position)
            document.add_text("text", text)
            writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()
