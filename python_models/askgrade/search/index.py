"""The search index as it lies on disk, in flat arrays that are mapped.

Questions are numbered in the order of asking, so "earlier than" is "at a position below". The index
holds the terms of each question, and for each block of positions the questions of each term.
"""

import hashlib
import json
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike, NDArray
from scipy import sparse

from askgrade.arrays import Integers
from askgrade.project import digest_files
from askgrade.search.forward import ForwardIndex, TermTable

# An index that other code wrote is built again.
FORMAT = f"{digest_files(Path(__file__).parent.glob('*.py'))} {version('tantivy')}"
MANIFEST = "manifest.json"
# A place in a block must fit in sixteen bits.
BLOCK_SIZE = 2**16


class Block(NamedTuple):
    """The BM25 weights of the questions from position `start` on, with a column for each.

    There is a row for each of the sorted `terms`, and then an empty one for any other term.
    """

    start: int
    terms: NDArray[np.uint32]
    postings: sparse.csr_array


class SearchIndex:
    """An index that `indexing.ensure_index` has written."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.question_ids: Integers = self._map("question_ids", np.int64)
        self.asked_at: NDArray[np.datetime64] = self._map("asked_at", "datetime64[us]")
        self.title = self._forward_index("title")
        self.text = self._forward_index("text")

    def __len__(self) -> int:
        return len(self.question_ids)

    def __reduce__(self) -> tuple[type[SearchIndex], tuple[Path]]:
        # A worker maps the files itself.
        return SearchIndex, (self.folder,)

    @cached_property
    def title_terms(self) -> TermTable:
        return self._term_table("title")

    @cached_property
    def text_terms(self) -> TermTable:
        return self._term_table("text")

    @cached_property
    def mean_length(self) -> float:
        return int(self.text.lengths.sum()) / max(len(self), 1)

    @cached_property
    def blocks(self) -> list[Block]:
        size = json.loads((self.folder / MANIFEST).read_bytes())["block_size"]
        return [self._block(start, size) for start in range(0, len(self), size)]

    def map_all(self) -> None:
        """Map the files that are otherwise mapped at first use. They may then be deleted."""
        _ = self.blocks, self.title_terms, self.text_terms

    def positions(self, question_ids: Integers) -> Integers:
        """The positions of those of these questions that are indexed, in ascending order."""
        return np.flatnonzero(np.isin(self.question_ids, question_ids))

    def locate(self, question_ids: Integers) -> Integers:
        """The position of each of these questions, all of which are indexed."""
        return self._by_id[self.question_ids.searchsorted(question_ids, sorter=self._by_id)]

    @cached_property
    def _by_id(self) -> Integers:
        # Ids are nearly in order of asking, which makes a stable sort quick.
        return self.question_ids.argsort(kind="stable")

    def _forward_index(self, field: str) -> ForwardIndex:
        return ForwardIndex(
            starts=self._map(f"{field}.starts", np.int64),
            sizes=self._map(f"{field}.sizes", np.int32),
            lengths=self._map(f"{field}.lengths", np.int32),
            keys=self._map(f"{field}.keys", np.uint32),
            counts=self._map(f"{field}.counts", np.uint16),
        )

    def _term_table(self, field: str) -> TermTable:
        keys, holders = f"{field}.terms", f"{field}.holders"
        return TermTable(self._map(keys, np.uint32), self._map(holders, np.int64))

    def _block(self, start: int, size: int) -> Block:
        terms = self._map(f"block-{start}.terms", np.uint32)
        arrays = (
            self._map(f"block-{start}.weights", np.float32),
            self._map(f"block-{start}.places", np.int32),
            self._map(f"block-{start}.starts", np.int32),
        )
        shape = len(terms) + 1, min(size, len(self) - start)
        return Block(start, terms, sparse.csr_array(arrays, shape))

    def _map(self, name: str, dtype: DTypeLike) -> NDArray[Any]:
        with pa.memory_map(str(self.folder / name)) as file:
            return np.frombuffer(file.read_buffer(), dtype)


def index_folder(cache_folder: Path, fingerprint: str) -> Path:
    """An index is named by its content, so a build never rewrites one that is being read."""
    return cache_folder / "search" / hashlib.sha256(f"{FORMAT} {fingerprint}".encode()).hexdigest()


def write_manifest(folder: Path, block_size: int) -> None:
    """Mark the index as whole. This comes last."""
    manifest = {"block_size": block_size, "files": _file_sizes(folder)}
    (folder / MANIFEST).write_text(json.dumps(manifest))


def is_whole(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes())["files"] == _file_sizes(folder))
    except OSError, ValueError:
        return False


def _file_sizes(folder: Path) -> dict[str, int]:
    return {
        file.name: file.stat().st_size for file in folder.glob("[!.]*") if file.name != MANIFEST
    }
