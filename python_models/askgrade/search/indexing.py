"""Builds the search index, unless the cache already holds it."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation
from filelock import FileLock
from numpy.typing import NDArray

from askgrade.errors import AskgradeError
from askgrade.parallel import map_shards
from askgrade.search import index
from askgrade.search.counting import analyze_questions
from askgrade.search.index import SearchIndex
from askgrade.search.rankings import bm25, idf, one_byte_length

SHARD_SIZE = 8_000

_FIELDS = ("title", "text")
_TEXT = "concat_ws(' ', title, prose, code, array_to_string(tags, ' '))"

Arrays = dict[str, NDArray[Any]]


def ensure_index(
    questions: DuckDBPyRelation,
    fingerprint: str,
    cache_folder: Path,
    block_size: int = index.BLOCK_SIZE,
) -> SearchIndex:
    """The index of `questions` (question_id, asked_at, title, prose, code, tags)."""
    folder = index.index_folder(cache_folder, fingerprint)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not index.is_whole(folder):
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                _write(folder, questions, block_size)
    except OSError as error:
        raise AskgradeError(
            f"The search index cannot be written to {folder}: {error.strerror}.\n"
            "Make room there, or move the warehouse to a folder that you can write to."
        ) from None
    return SearchIndex(folder)


def searched_texts(questions: DuckDBPyRelation) -> Iterator[pa.Table]:
    """The questions' `title` and whole `text`, in at least one shard."""
    columns = f"question_id, asked_at, coalesce(title, '') as title, {_TEXT} as text"
    reader = questions.select(columns).to_arrow_reader(SHARD_SIZE)
    yield reader.schema.empty_table()
    yield from map(pa.table, reader)


def _write(folder: Path, questions: DuckDBPyRelation, block_size: int) -> None:
    count = _write_forward_indexes(folder, questions)
    blocks = [slice(start, min(start + block_size, count)) for start in range(0, count, block_size)]
    for field in _FIELDS:
        keys, holders = np.empty(0, np.uint32), np.empty(0, np.int64)
        for more, held in map_shards(partial(_count_holders, folder, field), blocks):
            keys, places = np.unique(np.r_[keys, more], return_inverse=True)
            holders = np.bincount(places, np.r_[holders, held]).astype(np.int64)
        _append(folder, {f"{field}.terms": keys, f"{field}.holders": holders})
    for arrays in map_shards(partial(_invert, folder), blocks):
        _append(folder, arrays)
    index.write_manifest(folder, block_size)


def _write_forward_indexes(folder: Path, questions: DuckDBPyRelation) -> int:
    """The terms are written as they come, and only the rows that point to them are sorted."""
    shards, written = [], dict.fromkeys(_FIELDS, 0)
    for shard in map_shards(analyze_questions, searched_texts(questions)):
        shards.append({"question_ids": shard.question_ids, "asked_at": shard.asked_at})
        for field in _FIELDS:
            terms = getattr(shard, field)
            _append(folder, {f"{field}.keys": terms.keys, f"{field}.counts": terms.counts})
            shards[-1][f"{field}.starts"] = terms.starts + written[field]
            shards[-1] |= {f"{field}.sizes": terms.sizes, f"{field}.lengths": terms.lengths}
            written[field] += len(terms.keys)
    rows = {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0]}
    order = np.lexsort((rows["question_ids"], rows["asked_at"]))
    _append(folder, {name: values[order] for name, values in rows.items()})
    return len(order)


def _count_holders(folder: Path, field: str, block: slice) -> tuple[NDArray[Any], NDArray[Any]]:
    terms = getattr(SearchIndex(folder), field)
    entries, _ = terms.entries(np.r_[block])
    return np.unique(terms.keys[entries], return_counts=True)


def _invert(folder: Path, block: slice) -> Arrays:
    """The arrays of an `index.Block`."""
    stored = SearchIndex(folder)
    packed = np.concatenate([_packed(stored, rows, block.start) for rows in _parts(np.r_[block])])
    packed.sort()
    keys, holders = np.unique((packed >> 32).astype(np.uint32), return_counts=True)
    counts, places = packed.astype(np.uint16), (packed.astype(np.uint32) >> 16).view(np.int32)
    del packed
    weights = (
        idf(stored.text_terms.holders_of(keys), len(stored)).astype(np.float32).repeat(holders)
    )
    lengths = one_byte_length(stored.text.lengths[block]).astype(np.float32)
    for part, held, at in zip(_parts(weights), _parts(counts), _parts(places), strict=True):
        part[:] = bm25(held, lengths[at], part, stored.mean_length)
    starts = np.r_[0, holders, 0].cumsum().astype(np.int32)
    arrays = {"terms": keys, "starts": starts, "places": places, "weights": weights}
    return {f"block-{block.start}.{name}": values for name, values in arrays.items()}


def _packed(stored: SearchIndex, rows: NDArray[Any], start: int) -> NDArray[Any]:
    """Each entry's key, place and count as one number. An argsort takes seven times as long."""
    entries, owners = stored.text.entries(rows)
    low = (rows[owners] - start) << 16 | stored.text.counts[entries]
    return stored.text.keys[entries].astype(np.uint64) << 32 | low.view(np.uint64)


def _parts(values: NDArray[Any]) -> list[NDArray[Any]]:
    """A block has millions of entries, so its temporary arrays are made a part at a time."""
    return np.array_split(values, 16)


def _append(folder: Path, arrays: Arrays) -> None:
    for name, values in arrays.items():
        with (folder / name).open("ab") as file:
            file.write(values.view(np.uint8).data)
