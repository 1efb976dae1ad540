"""Finds the nine earlier questions whose text best matches a title, by BM25.

Nearly all of a query's postings are those of its commonest words. So on a large site the candidates
are found by the rarer words alone, and are then scored on every word. Tantivy, asked one title at a
time, took over three times as long.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from askgrade.arrays import Flags, Floats, Integers
from askgrade.search.analysis import title_keys
from askgrade.search.forward import places_of, spans
from askgrade.search.hits import HIT, NEIGHBOURS, best_hits
from askgrade.search.index import SearchIndex
from askgrade.search.rankings import bm25, idf, one_byte_length
from askgrade.search.sums import SUM, highest_sums, no_leaders

# Candidates are sought on the rarest terms that hold this share of the query's idf.
IDF_SHARE = 0.8
# Up to this many postings are so quick to read that no term is left out to save them.
FREE_POSTINGS = 40_000
# How many candidates are kept when some terms are left out, and when none is.
DEEP_LIST = 120
SHORT_LIST = 12
# This many candidates stay in the processor's cache while they are scored.
_SCORED_AT_ONCE = 4096


class _Terms(NamedTuple):
    """The terms of some titles that the index knows, in order of title and then of rarity."""

    title: Integers
    key: NDArray[np.uint32]
    holders: Integers
    idf: Floats

    def of(self, titles: Integers) -> tuple[Integers, Integers]:
        """Where the terms of each of these titles start, and where they end."""
        return self.title.searchsorted(titles), self.title.searchsorted(titles, "right")


def find_similar(
    index: SearchIndex,
    titles: Sequence[str | None],
    before: Sequence[datetime | None] | NDArray[np.datetime64] | None = None,
) -> pa.Table:
    """Up to nine rows a title: query (from 0), rank, similar_question_id and similarity.

    `before` gives each title a moment in UTC, and only questions asked strictly before it are
    found. None is the whole dump.
    """
    # None becomes NaT, which sorts after every time.
    moments = np.array([None] * len(titles) if before is None else before, "datetime64[us]")
    ends, terms = index.asked_at.searchsorted(moments), _terms_of(index, titles)
    is_sought = _worth_seeking(terms)

    is_pruned = np.bincount(terms.title, ~is_sought, len(titles)) > 0
    deep = _candidates(index, terms, is_sought & is_pruned[terms.title], ends, DEEP_LIST)
    is_done = np.bincount(deep["query"], minlength=len(titles)) >= DEEP_LIST // 2
    short = _candidates(index, terms, ~is_done[terms.title], ends, SHORT_LIST)
    # Indexes nested in one expression take mypy minutes, so each has a name.
    is_kept = is_done[deep["query"]]
    found = np.concatenate([deep[is_kept], short])

    batches = np.array_split(found, len(found) // _SCORED_AT_ONCE + 1)
    scores = np.concatenate([_scores(index, terms, batch) for batch in batches]).round(4)
    similar_ids = index.question_ids[found["place"]]
    hits = best_hits(found["query"], similar_ids, scores)
    return pa.table({name: _arrow(hits[name]) for name in HIT.names or ()})


def _terms_of(index: SearchIndex, titles: Sequence[str | None]) -> _Terms:
    title, keys = title_keys(titles)
    holders = index.text_terms.holders_of(keys)
    order = np.lexsort((holders, title))
    order = order[holders[order] > 0]
    return _Terms(title[order], keys[order], holders[order], idf(holders[order], len(index)))


def _worth_seeking(terms: _Terms) -> Flags:
    first, after = terms.of(terms.title)
    # A term in a mere handful of questions cannot fill the list, so its idf does not count. In
    # whole numbers, a title's sums do not depend on the titles before it.
    worth = (terms.idf * 1e6).astype(np.int64) * (terms.holders > NEIGHBOURS)
    idfs, postings = np.r_[0, worth.cumsum()], np.r_[0, terms.holders.cumsum()]
    is_needed = idfs[:-1] - idfs[first] <= IDF_SHARE * (idfs[after] - idfs[first])
    return is_needed | (postings[1:] - postings[first] < FREE_POSTINGS)


def _candidates(
    index: SearchIndex, terms: _Terms, is_used: Flags, ends: Integers, depth: int
) -> NDArray[Any]:
    """For each title, about `depth` of the best positions below its end, on the marked terms."""
    if not is_used.any():
        return np.empty(0, SUM)
    titles, starts, sizes = np.unique(terms.title[is_used], return_index=True, return_counts=True)
    order = ends[titles].argsort()
    titles, keys = titles[order], terms.key[is_used][spans(starts[order], sizes[order])[0]]
    ones, bounds = np.ones(len(keys), bool), np.r_[0, sizes[order].cumsum()]
    leaders, parts = no_leaders(len(titles), depth), []
    for start, known, postings in index.blocks:
        rows = (ones, places_of(keys, known), bounds)
        queries = sparse.csr_array(rows, (len(titles), postings.shape[0]))
        parts.append(highest_sums(queries, ends[titles] - start, postings, leaders))
        parts[-1]["place"] += start
    found = np.concatenate(parts)
    found = found[found["sum"] >= leaders[found["query"], 0]]
    found["query"] = titles[found["query"]]
    return found


def _scores(index: SearchIndex, terms: _Terms, found: NDArray[Any]) -> Floats:
    """The BM25 of each candidate, on all the terms of its title."""
    first, after = terms.of(found["query"])
    term, owner = spans(first, after - first)
    counts = index.text.count(found["place"][owner], terms.key[term])
    lengths = one_byte_length(index.text.lengths[found["place"]])[owner]
    weights = bm25(counts, lengths, terms.idf[term], index.mean_length)
    return np.bincount(owner, weights, len(found)).astype(np.float64)


def _arrow(values: NDArray[Any]) -> pa.Array:
    # pa.array would import pandas, which takes longer than all the rest of a search.
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])
