"""Finds the nine earlier questions whose text best matches a title, by BM25.

Nearly all of a plain query's time goes into its date filter and its commonest words. So Tantivy is
asked for a long list on the rarer words alone, later questions are struck from it, and what is left
is scored on every word.
"""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import tantivy
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from numpy.typing import NDArray
from tantivy import Occur, Query

from askgrade.search.analysis import analyze, term_key
from askgrade.search.index import SearchIndex, index_folder, is_current, schema
from askgrade.search.rankings import bm25, idf, one_byte_length

NEIGHBOURS = 9
# Candidates are sought on the rarest terms that hold this share of the query's idf.
IDF_SHARE = 0.8
# Up to this many postings are so quick to read that no term is left out to save them.
FREE_POSTINGS = 20_000
DEEP_LIST = 120
SHORT_LIST = 12
# Where a block's earlier part is smaller than this, a date filter beats a longer list.
FILTER_BELOW = 0.2

_SCHEMA = schema()


def open_searcher(connection: DuckDBPyConnection, cache_folder: Path) -> "Searcher":
    """A searcher of a built warehouse. It needs the connection only while it opens."""
    built = connection.table("intermediate.int_search_index")
    questions = connection.table("intermediate.int_question_text")
    return Searcher(open_index(built, questions, cache_folder))


def open_index(
    built: DuckDBPyRelation, questions: DuckDBPyRelation, cache_folder: Path
) -> SearchIndex:
    """The index whose fingerprint is in `built`. If the cache lacks it, it is built again."""
    [(fingerprint,)] = built.select("fingerprint").fetchall()
    if is_current(index_folder(cache_folder), fingerprint):
        return SearchIndex(index_folder(cache_folder))
    # Imported here because it takes longer to import than a search takes.
    from askgrade.search.indexing import ensure_index

    return ensure_index(questions, cache_folder)


class Searcher:
    """Answers titles from an index. Threads can share one."""

    def __init__(self, index: SearchIndex) -> None:
        self.index = index

    def similar(
        self, titles: Sequence[str | None], before: Sequence[datetime | None] | None = None
    ) -> pa.Table:
        """Up to nine rows a title: query (from 0), rank, similar_question_id and similarity.

        `before` gives each title a moment in UTC, and only questions asked strictly before it are
        found. None is the whole dump.
        """
        # None becomes NaT, which sorts after every time.
        moments = np.array([None] * len(titles) if before is None else before, "datetime64[us]")
        ends = self.index.asked_at.searchsorted(moments).tolist()
        rows = [
            (query, rank, question_id, score)
            for query, (title, end) in enumerate(zip(titles, ends, strict=True))
            for rank, (question_id, score) in enumerate(self._nearest(title or "", end), start=1)
        ]
        columns = np.array(
            rows,
            [("query", "i8"), ("rank", "i4"), ("similar_question_id", "i8"), ("similarity", "f8")],
        )
        return pa.table({name: _arrow(columns[name]) for name in columns.dtype.names or ()})

    def _nearest(self, title: str, end: int) -> list[tuple[int, float]]:
        # Undecodable bytes from a terminal arrive as lone surrogates, which Tantivy refuses.
        words = set(analyze(title.encode(errors="replace").decode()))
        known = sorted((found, word) for word in words if (found := self._questions_with(word)))
        if not known or not end:
            return []
        terms = [term for _, term in known]
        frequencies = np.array([found for found, _ in known])
        idfs = idf(frequencies, len(self.index))

        rare = terms[: _terms_worth_seeking(frequencies, idfs)]
        candidates = self._candidates(rare, end, DEEP_LIST) if rare != terms else []
        if len(candidates) < DEEP_LIST // 2:
            candidates = self._candidates(terms, end, SHORT_LIST)

        positions = np.array(candidates, np.int64)
        scores = self._scores(positions, terms, idfs).round(4)
        question_ids = self.index.question_ids[positions]
        best = np.lexsort((question_ids, -scores))[:NEIGHBOURS]
        return list(zip(question_ids[best].tolist(), scores[best].tolist(), strict=True))

    def _questions_with(self, term: str) -> int:
        return sum(block.doc_freq("text", term) for _, block in self.index.blocks)

    def _candidates(self, terms: list[str], end: int, depth: int) -> list[int]:
        """About `depth` of the best positions below `end`, from each block."""
        query = Query.boolean_query(
            [(Occur.Should, Query.term_query(_SCHEMA, "text", term, "freq")) for term in terms]
        )
        return [
            position
            for start, block in self.index.blocks
            if start < end
            for position in _best_earlier(block, query, end, (end - start) / block.num_docs, depth)
        ]

    def _scores(
        self, positions: NDArray[np.int64], terms: list[str], idfs: NDArray[np.float64]
    ) -> NDArray[Any]:
        text = self.index.text
        entries, owners = text.entries(positions)
        keys = np.array([term_key(term) for term in terms], np.uint32)
        matches = np.flatnonzero(keys[:, None] == text.keys[entries])
        term, entry = np.divmod(matches, max(len(entries), 1))
        lengths = one_byte_length(text.lengths[positions])[owners[entry]]
        mean_length = self.index.total_length / len(self.index)
        weights = bm25(text.counts[entries[entry]], lengths, idfs[term], mean_length)
        return np.bincount(owners[entry], weights, len(positions))


def _terms_worth_seeking(frequencies: NDArray[np.int64], idfs: NDArray[np.float64]) -> int:
    """How many of the terms, which come rarest first, to find candidates with."""
    # A term in a mere handful of questions cannot fill the list, so its idf does not count.
    weights = np.where(frequencies > NEIGHBOURS, idfs, 0).cumsum()
    needed = weights.searchsorted(IDF_SHARE * weights[-1]) + 1
    return int(max(needed, frequencies.cumsum().searchsorted(FREE_POSTINGS)))


def _best_earlier(
    block: tantivy.Searcher, query: Query, end: int, earlier_share: float, depth: int
) -> list[int]:
    if earlier_share >= FILTER_BELOW:
        limit = round(depth / min(earlier_share, 1))
        found = _search(block, query, limit)
        earlier = [position for position in found if position < end]
        if len(found) < limit or len(earlier) >= max(depth // 2, NEIGHBOURS):
            return earlier
    is_earlier = Query.range_query(_SCHEMA, "position", tantivy.FieldType.Unsigned, None, end - 1)
    clauses = [(Occur.Must, query), (Occur.Must, Query.const_score_query(is_earlier, 0))]
    return _search(block, Query.boolean_query(clauses), depth)


def _search(block: tantivy.Searcher, query: Query, limit: int) -> list[Any]:
    hits = block.search(query, limit, count=False).hits
    return block.fast_field_values("position", [address for _, address in hits])


def _arrow(values: NDArray[Any]) -> pa.Array:
    # pa.array would import pandas, which takes longer than all the rest of a search.
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])
