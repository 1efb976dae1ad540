"""Ranks a pool of questions for stored questions, under each field choice and ranking.

Tantivy scores with BM25 only, and rescoring its list would favour BM25. So the studies score every
earlier question of the pool, from the index's term counts.
"""

from collections.abc import Iterator
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from askgrade.parallel import map_shards
from askgrade.search import rankings
from askgrade.search.index import SearchIndex
from askgrade.search.rankings import Numbers
from askgrade.search.searcher import NEIGHBOURS

# The field that makes the query, and the field that is searched.
FIELDS = {"T_T": ("title", "title"), "T_TB": ("title", "text"), "TB_TB": ("text", "text")}
RANKINGS = ("bm25", "lm", "tfidf")
# A query keeps its best terms by tf-idf, as many as Lucene's MoreLikeThis keeps.
QUERY_TERMS = 25
SHARD_SIZE = 16_384
# The scores of this many queries against a shard stay in the processor's cache.
QUERIES_AT_ONCE = 32

_HIT = np.dtype([("query", "i4"), ("question_id", "i8"), ("score", "f4")])
SCHEMA = pa.schema(
    {
        "fields": pa.string(),
        "ranking": pa.string(),
        "question_id": pa.int64(),
        "rank": pa.int32(),
        "similar_question_id": pa.int64(),
    }
)

Positions = NDArray[np.int64]


class Search(NamedTuple):
    """The queries of one field choice, with the pool's statistics for each of their terms."""

    field: str
    keys: NDArray[np.uint32]
    queries: sparse.csr_array
    ends: Positions
    idfs: Numbers
    shares: Numbers
    mean_length: float


def rank_earlier(
    index: SearchIndex, question_ids: NDArray[np.int64], pool_ids: NDArray[np.int64]
) -> pa.Table:
    """The nine best strictly earlier questions of the pool, for each of the questions."""
    asked, pool = index.positions(question_ids), index.positions(pool_ids)
    if not len(asked) or not len(pool):
        return SCHEMA.empty_table()
    shards = np.array_split(pool, -(-len(pool) // SHARD_SIZE))
    tables = []
    for fields, (query_field, field) in FIELDS.items():
        search = _prepare(index, asked, shards, query_field, field)
        best = [np.empty(0, _HIT) for _ in RANKINGS]
        for found in map_shards(partial(_rank_shard, index, search), shards):
            best = [_best(np.concatenate(both)) for both in zip(best, found, strict=True)]
        for ranking, hits in zip(RANKINGS, best, strict=True):
            columns = [
                pa.repeat(fields, len(hits)),
                pa.repeat(ranking, len(hits)),
                index.question_ids[asked[hits["query"]]],
                _places(hits["query"]) + 1,
                hits["question_id"],
            ]
            tables.append(pa.table(columns, schema=SCHEMA))
    return pa.concat_tables(tables)


def _prepare(
    index: SearchIndex, asked: Positions, shards: list[Positions], query_field: str, field: str
) -> Search:
    source = getattr(index, query_field)
    keys = np.unique(source.keys[source.entries(asked)[0]])
    statistics = map_shards(partial(_statistics, index, field, keys), shards)
    holders, occurrences = reduce(np.add, statistics)
    pool = np.concatenate(shards)
    length = max(int(getattr(index, field).lengths[pool].sum()), 1)
    idfs = rankings.idf(holders, len(pool))

    terms = _counts(index, query_field, keys, asked)
    # A term that only the question itself holds would take a place and find nothing.
    is_usable = holders[terms.col] > (
        np.isin(asked, pool)[terms.row] if query_field == field else 0
    )
    worth = np.where(is_usable, terms.data * idfs[terms.col], 0)
    order = np.lexsort((terms.col, -worth, terms.row))
    kept = order[_places(terms.row[order]) < QUERY_TERMS]
    queries = sparse.csr_array(
        (np.ones(len(kept)), (terms.row[kept], terms.col[kept])), terms.shape
    )

    used = np.unique(queries.indices)
    ends = index.asked_at.searchsorted(index.asked_at[asked])
    shares = occurrences[used] / length
    return Search(field, keys[used], queries[:, used], ends, idfs[used], shares, length / len(pool))


def _counts(
    index: SearchIndex, field: str, keys: NDArray[np.uint32], rows: Positions
) -> sparse.coo_array:
    """The counts of the terms with these keys, a row for each of the questions."""
    stored = getattr(index, field)
    entries, owners = stored.entries(rows)
    columns = pc.index_in(stored.keys[entries], pa.array(keys)).fill_null(-1).to_numpy()
    wanted = np.flatnonzero(columns >= 0)
    places = (owners[wanted].astype(np.int32), columns[wanted])
    return sparse.coo_array((stored.counts[entries[wanted]], places), (len(rows), len(keys)))


def _statistics(
    index: SearchIndex, field: str, keys: NDArray[np.uint32], shard: Positions
) -> Numbers:
    counts = _counts(index, field, keys, shard)
    return np.array([np.bincount(counts.col, each, len(keys)) for each in (None, counts.data)])


def _rank_shard(index: SearchIndex, search: Search, shard: Positions) -> list[Numbers]:
    postings = _counts(index, search.field, search.keys, shard).T.tocsr()
    term = np.arange(len(search.keys)).repeat(np.diff(postings.indptr))
    count = postings.data.astype(np.float64)
    lengths = getattr(index, search.field).lengths[shard]
    length, idfs = lengths[postings.indices], search.idfs[term]
    # BM25 takes lengths as Tantivy does, so that it is the ranking of marts.similar_questions.
    coarse_length = rankings.one_byte_length(lengths)[postings.indices]
    weights = {
        "bm25": lambda: rankings.bm25(count, coarse_length, idfs, search.mean_length),
        "lm": lambda: rankings.language_model(count, length, search.shares[term]),
        "tfidf": lambda: rankings.tfidf(count, length, idfs),
    }
    ends = shard.searchsorted(search.ends)
    found = []
    for ranking in RANKINGS:
        postings.data = weights[ranking]().astype(np.float32)
        hits = _contenders(search.queries, ends, postings, index.question_ids[shard])
        found.append(np.concatenate([np.empty(0, _HIT), *hits]))
    return found


def _contenders(
    queries: sparse.csr_array,
    ends: Positions,
    postings: sparse.csr_array,
    question_ids: NDArray[np.int64],
) -> Iterator[Numbers]:
    """The best hits of each query among the shard's questions below its end."""
    groups = 4 * NEIGHBOURS
    width = -(-len(question_ids) // groups) * groups
    for first in range(ends.searchsorted(1), len(ends), QUERIES_AT_ONCE):
        bounds = queries.indptr[first : first + QUERIES_AT_ONCE + 1]
        lists = postings[queries.indices[bounds[0] : bounds[-1]]]
        # Each query's posting lists become one row, and toarray adds up the repeated columns.
        # That is a matrix product, at a third of the cost.
        rows = (lists.data, lists.indices, lists.indptr[bounds - bounds[0]])
        scores = sparse.csr_array(rows, (len(bounds) - 1, width)).toarray()
        for row, end in zip(scores, ends[first:], strict=False):
            if end >= len(question_ids):
                break
            row[end:] = 0
        # At least nine scores reach the ninth highest of the groups' maxima.
        maxima = scores.reshape(len(scores), groups, -1).max(axis=2)
        floors = np.sort(maxima)[:, [-NEIGHBOURS]].clip(min=np.finfo(np.float32).tiny)
        query, column = np.divmod(np.flatnonzero(scores >= floors), width)
        hits = np.empty(len(query), _HIT)
        hits["query"], hits["question_id"] = query + first, question_ids[column]
        hits["score"] = scores[query, column]
        yield _best(hits)


def _best(hits: Numbers) -> Numbers:
    ordered = hits[np.lexsort((hits["question_id"], -hits["score"], hits["query"]))]
    return ordered[_places(ordered["query"]) < NEIGHBOURS]


def _places(groups: Numbers) -> Numbers:
    """Each element's place within its run of a sorted array, from 0."""
    return np.arange(len(groups)) - groups.searchsorted(groups)
