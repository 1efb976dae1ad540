"""Finds the nine earlier questions whose text best matches a title, by BM25.

Nearly all of a plain query's time goes into its date filter and its commonest words. So Tantivy is
asked for a long list on the rarer words alone, later questions are struck from it, and what is left
is scored on every word.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import tantivy
from duckdb import DuckDBPyRelation
from numpy.typing import NDArray
from tantivy import Occur, Query

from askgrade.search.analysis import term_key, title_terms
from askgrade.search.hits import HIT, NEIGHBOURS, best_hits
from askgrade.search.index import SearchIndex, index_folder, is_current, schema
from askgrade.search.rankings import bm25, idf, one_byte_length
from askgrade.search.term_counts import spans

# Candidates are sought on the rarest terms that hold this share of the query's idf.
IDF_SHARE = 0.8
# Up to this many postings are so quick to read that no term is left out to save them.
FREE_POSTINGS = 20_000
DEEP_LIST = 120
SHORT_LIST = 12
# Where a block's earlier part is smaller than this, a date filter beats a longer list.
FILTER_BELOW = 0.2
# The candidates of this many titles stay in the processor's cache while they are scored.
TITLES_AT_ONCE = 50

_SCHEMA = schema()


class _Term(NamedTuple):
    frequency: int
    word: str
    key: int
    idf: float
    clause: tuple[Occur, Query]


def open_index(
    named_in: DuckDBPyRelation, questions: Callable[[], DuckDBPyRelation], cache_folder: Path
) -> SearchIndex:
    """The index whose `fingerprint` a table holds. If the cache lacks it, it is built."""
    [(fingerprint,)] = named_in.select("fingerprint").fetchall()
    if is_current(folder := index_folder(cache_folder, fingerprint), fingerprint):
        return SearchIndex(folder)
    # Imported here because it takes longer to import than a search takes.
    from askgrade.search.indexing import ensure_index

    return ensure_index(questions(), fingerprint, cache_folder)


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
        queries = self._queries(titles)
        batches = [np.empty(0, HIT)]
        for first in range(0, len(queries), TITLES_AT_ONCE):
            batch = slice(first, first + TITLES_AT_ONCE)
            batches.append(self._nearest(queries[batch], ends[batch]))
            batches[-1]["query"] += first
        hits = np.concatenate(batches)
        return pa.table({name: _arrow(hits[name]) for name in HIT.names or ()})

    def _queries(self, titles: Sequence[str | None]) -> list[list[_Term]]:
        """The terms of each title that the index knows, rarest first."""
        words = [title_terms(title) for title in titles]
        terms = {word: self._term(word) for word in set(chain(*words))}
        return [sorted(terms[word] for word in each if terms[word].frequency) for each in words]

    def _term(self, word: str) -> _Term:
        frequency = sum(block.doc_freq("text", word) for _, block in self.index.blocks)
        clause = Occur.Should, Query.term_query(_SCHEMA, "text", word, "freq")
        return _Term(
            frequency, word, term_key(word), float(idf(frequency, len(self.index))), clause
        )

    def _nearest(self, queries: list[list[_Term]], ends: list[int]) -> NDArray[Any]:
        candidates = [self._candidates(*each) for each in zip(queries, ends, strict=True)]
        query = np.arange(len(queries)).repeat([len(each) for each in candidates])
        positions = np.fromiter(chain(*candidates), np.int64)
        hits = np.empty(len(query), HIT)
        hits["query"], hits["similar_question_id"] = query, self.index.question_ids[positions]
        hits["similarity"] = self._scores(queries, query, positions).round(4)
        return best_hits(hits)

    def _candidates(self, terms: list[_Term], end: int) -> list[int]:
        if not terms:
            return []
        rare = terms[: _terms_worth_seeking(terms)]
        found = self._best_on(rare, end, DEEP_LIST) if len(rare) < len(terms) else []
        return found if len(found) >= DEEP_LIST // 2 else self._best_on(terms, end, SHORT_LIST)

    def _best_on(self, terms: list[_Term], end: int, depth: int) -> list[int]:
        """About `depth` of the best positions below `end`, from each block."""
        query = Query.boolean_query([term.clause for term in terms])
        return [
            position
            for start, block in self.index.blocks
            if start < end
            for position in _best_earlier(block, query, end, (end - start) / block.num_docs, depth)
        ]

    def _scores(
        self, queries: list[list[_Term]], query: NDArray[np.int64], positions: NDArray[np.int64]
    ) -> NDArray[Any]:
        """The BM25 of each position, on all the terms of its query."""
        keys = np.array([term.key for term in chain(*queries)], np.uint32)
        idfs = np.array([term.idf for term in chain(*queries)])
        sizes = np.array([len(terms) for terms in queries])
        term, owner = spans((sizes.cumsum() - sizes)[query], sizes[query])
        counts = self.index.text.count(positions[owner], keys[term])
        lengths = one_byte_length(self.index.text.lengths[positions])[owner]
        mean_length = self.index.total_length / max(len(self.index), 1)
        return np.bincount(owner, bm25(counts, lengths, idfs[term], mean_length), len(positions))


def _terms_worth_seeking(terms: list[_Term]) -> int:
    """How many of the terms, which come rarest first, to find candidates with."""
    # A term in a mere handful of questions cannot fill the list, so its idf does not count.
    idfs = list(accumulate(term.idf * (term.frequency > NEIGHBOURS) for term in terms))
    postings = list(accumulate(term.frequency for term in terms))
    return max(bisect_left(idfs, IDF_SHARE * idfs[-1]) + 1, bisect_left(postings, FREE_POSTINGS))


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
