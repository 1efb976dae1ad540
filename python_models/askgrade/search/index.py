"""The search index as it lies on disk.

Questions are numbered in the order of asking, so "earlier than" is "at a position below".
Each block of positions is a Tantivy index of one segment, which makes its ties and its float sums
the same in every build. Beside the blocks lie the term counts, as flat arrays that are mapped.
"""

import hashlib
import json
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
import tantivy
from numpy.typing import DTypeLike, NDArray

from askgrade.project import digest_files
from askgrade.search.term_counts import TermCounts

# An index that other code wrote is built again.
FORMAT = f"{digest_files(Path(__file__).parent.glob('*.py'))} {version('tantivy')}"
MANIFEST = "manifest.json"
BLOCK_SIZE = 2**19


class SearchIndex:
    """An index that `indexing.ensure_index` has written."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        manifest = json.loads((folder / MANIFEST).read_bytes())
        self.fingerprint: str = manifest["fingerprint"]
        self.block_size: int = manifest["block_size"]
        self.total_length: int = manifest["total_length"]
        self.question_ids: NDArray[np.int64] = self._map("question_ids", np.int64)
        self.asked_at: NDArray[np.datetime64] = self._map("asked_at", "datetime64[us]")
        self.title = self._term_counts("title")
        self.text = self._term_counts("text")
        # The keys of the titles' terms in ascending order, and how many titles hold each.
        self.title_terms: NDArray[np.uint32] = self._map("title.terms", np.uint32)
        self.title_holders: NDArray[np.int64] = self._map("title.holders", np.int64)

    def __len__(self) -> int:
        return len(self.question_ids)

    def __reduce__(self) -> tuple[type["SearchIndex"], tuple[Path]]:
        # A worker maps the files itself.
        return SearchIndex, (self.folder,)

    @cached_property
    def blocks(self) -> list[tuple[int, tantivy.Searcher]]:
        """The first position and the searcher of each block."""
        return [
            (start, _open_block(block_folder(self.folder, start)))
            for start in range(0, len(self), self.block_size)
        ]

    def positions(self, question_ids: NDArray[np.int64]) -> NDArray[np.int64]:
        """The positions of those of these questions that are indexed, in ascending order."""
        return np.flatnonzero(np.isin(self.question_ids, question_ids))

    def locate(self, question_ids: NDArray[np.int64]) -> NDArray[np.int64]:
        """The position of each of these questions, all of which are indexed."""
        return self._by_id[self.question_ids.searchsorted(question_ids, sorter=self._by_id)]

    @cached_property
    def _by_id(self) -> NDArray[np.int64]:
        # Ids are nearly in order of asking, which makes a stable sort quick.
        return self.question_ids.argsort(kind="stable")

    def _term_counts(self, field: str) -> TermCounts:
        return TermCounts(
            starts=self._map(f"{field}.starts", np.int64),
            sizes=self._map(f"{field}.sizes", np.int32),
            lengths=self._map(f"{field}.lengths", np.int32),
            keys=self._map(f"{field}.keys", np.uint32),
            counts=self._map(f"{field}.counts", np.uint16),
        )

    def _map(self, name: str, dtype: DTypeLike) -> NDArray[Any]:
        with pa.memory_map(str(self.folder / name)) as file:
            return np.frombuffer(file.read_buffer(), dtype)


def schema() -> tantivy.Schema:
    """A block's one field, which takes terms that are already analysed."""
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", tokenizer_name="whitespace", index_option="freq")
    builder.add_unsigned_field("position", fast=True)
    return builder.build()


def index_folder(cache_folder: Path, fingerprint: str) -> Path:
    """An index is named by its content, so a build never rewrites one that is being read."""
    return cache_folder / "search" / hashlib.sha256(f"{FORMAT} {fingerprint}".encode()).hexdigest()


def _open_block(folder: Path) -> tantivy.Searcher:
    # Tantivy writes a lock beside the files that it opens, and the cache may be read-only.
    with TemporaryDirectory() as links:
        for file in folder.absolute().iterdir():
            if file.suffix != ".lock":
                Path(links, file.name).symlink_to(file)
        block = tantivy.Index.open(links)
        block.config_reader("Manual")
        return block.searcher()


def block_folder(folder: Path, start: int) -> Path:
    """Where the block that starts at this position lies."""
    return folder / f"block-{start}"


def write_manifest(folder: Path, fingerprint: str, block_size: int, total_length: int) -> None:
    """Mark the index as whole. This comes last."""
    manifest = {
        "format": FORMAT,
        "fingerprint": fingerprint,
        "block_size": block_size,
        "total_length": total_length,
        "files": _file_sizes(folder),
    }
    (folder / MANIFEST).write_text(json.dumps(manifest))


def is_current(folder: Path, fingerprint: str) -> bool:
    """Whether the folder holds a whole index of the questions with this fingerprint."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        wanted = {"format": FORMAT, "fingerprint": fingerprint, "files": _file_sizes(folder)}
    except (OSError, ValueError):
        return False
    return all(manifest.get(name) == value for name, value in wanted.items())


def _file_sizes(folder: Path) -> dict[str, int]:
    # Tantivy's locks are hidden files, which come and go.
    files = (path for path in folder.rglob("[!.]*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}
