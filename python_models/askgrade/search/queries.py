"""Turns stored questions into queries, with the statistics of the pool that they search."""

from functools import partial, reduce
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from askgrade.arrays import places_in_runs
from askgrade.parallel import map_shards
from askgrade.search import rankings
from askgrade.search.forward import ForwardIndex
from askgrade.search.index import SearchIndex
from askgrade.search.rankings import Numbers

# A query keeps its best terms by tf-idf, as many as Lucene's MoreLikeThis keeps.
QUERY_TERMS = 25

Positions = NDArray[np.int64]


class Search(NamedTuple):
    """The queries against one field, with the pool's statistics for each of their terms.

    `queries` has adjacent rows for each question, one for each of its fields that is a query.
    """

    field: str
    keys: NDArray[np.uint32]
    queries: sparse.csr_array
    ends: Positions
    idfs: Numbers
    shares: Numbers
    mean_length: float


def prepare_search(
    index: SearchIndex,
    asked: Positions,
    shards: list[Positions],
    query_fields: list[str],
    field: str,
) -> Search:
    """The queries of the questions `asked`, against a pool that comes in shards."""
    keys = reduce(np.union1d, (_keys(index, query_field, asked) for query_field in query_fields))
    statistics = map_shards(partial(_statistics, index, field, keys), shards)
    holders, occurrences = reduce(np.add, statistics)
    pool = np.concatenate(shards)
    length = max(int(getattr(index, field).lengths[pool].sum()), 1)
    idfs = rankings.idf(holders, len(pool))

    def best_terms(query_field: str) -> sparse.csr_array:
        terms = counts_of(index, query_field, keys, asked)
        # A term that only the question itself holds would take a place and find nothing.
        own = np.isin(asked, pool)[terms.row] if query_field == field else 0
        worth = np.where(holders[terms.col] > own, terms.data * idfs[terms.col], 0)
        order = np.lexsort((terms.col, -worth, terms.row))
        kept = order[places_in_runs(terms.row[order]) < QUERY_TERMS]
        places = terms.row[kept], terms.col[kept]
        return sparse.csr_array((np.ones(len(kept)), places), terms.shape)

    side_by_side = sparse.hstack([best_terms(query_field) for query_field in query_fields])
    queries = side_by_side.reshape(len(asked) * len(query_fields), len(keys)).tocsr()
    used = np.unique(queries.indices)
    ends = index.asked_at.searchsorted(index.asked_at[asked]).repeat(len(query_fields))
    shares = occurrences[used] / length
    return Search(field, keys[used], queries[:, used], ends, idfs[used], shares, length / len(pool))


def _keys(index: SearchIndex, field: str, rows: Positions) -> NDArray[np.uint32]:
    stored = _mapped(index, field)
    return np.unique(stored.keys[stored.entries(rows)[0]])


def _mapped(index: SearchIndex, field: str) -> ForwardIndex:
    """Map the counts anew for each use, so that the pages that were read are freed after it."""
    return getattr(SearchIndex(index.folder), field)


def counts_of(
    index: SearchIndex, field: str, keys: NDArray[np.uint32], rows: Positions
) -> sparse.coo_array:
    """The counts of the terms with these keys, a row for each of the questions."""
    stored = _mapped(index, field)
    entries, owners = stored.entries(rows)
    columns = pc.index_in(stored.keys[entries], pa.array(keys)).fill_null(-1).to_numpy()
    wanted = np.flatnonzero(columns >= 0)
    places = (owners[wanted].astype(np.int32), columns[wanted])
    return sparse.coo_array((stored.counts[entries[wanted]], places), (len(rows), len(keys)))


def _statistics(
    index: SearchIndex, field: str, keys: NDArray[np.uint32], shard: Positions
) -> Numbers:
    counts = counts_of(index, field, keys, shard)
    return np.array([np.bincount(counts.col, each, len(keys)) for each in (None, counts.data)])
