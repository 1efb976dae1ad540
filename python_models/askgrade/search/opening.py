"""Opens a warehouse's search index, and builds it first if the cache lacks it."""

from collections.abc import Callable
from pathlib import Path

from duckdb import DuckDBPyRelation

from askgrade.search.index import SearchIndex, index_folder, is_whole


def open_index(
    named_in: DuckDBPyRelation, questions: Callable[[], DuckDBPyRelation], cache: Path
) -> SearchIndex:
    """The index whose `fingerprint` a table holds. The questions are read only to build it."""
    [(fingerprint,)] = named_in.select("fingerprint").fetchall()
    if is_whole(folder := index_folder(cache, fingerprint)):
        return SearchIndex(folder)
    # Imported here because it takes longer to import than a search takes.
    from askgrade.search.indexing import ensure_index

    return ensure_index(questions(), fingerprint, cache)
