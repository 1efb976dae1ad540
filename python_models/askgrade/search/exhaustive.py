"""Ranks a pool of questions for stored questions, under each field choice and ranking.

Tantivy scores with BM25 only, and rescoring its list would favour BM25. So the studies score every
earlier question of the pool, from the index's term counts.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from askgrade.parallel import map_shards
from askgrade.search import rankings
from askgrade.search.hits import HIT, NEIGHBOURS, best_hits
from askgrade.search.index import SearchIndex
from askgrade.search.queries import Positions, Search, counts_of, prepare_search
from askgrade.search.rankings import Numbers

# The field that makes the query, and the field that is searched.
FIELDS = {"T_T": ("title", "title"), "T_TB": ("title", "text"), "TB_TB": ("text", "text")}
RANKINGS = ("bm25", "lm", "tfidf")
SHARD_SIZE = 16_384
# The scores of this many queries against a shard stay in the processor's cache.
QUERIES_AT_ONCE = 32
# To find the best of a row of scores, it is split into this many groups, and only the groups with
# the highest maxima are searched.
GROUPS = 512

SCHEMA = pa.schema(
    {
        "fields": pa.string(),
        "ranking": pa.string(),
        "question_id": pa.int64(),
        "rank": pa.int32(),
        "similar_question_id": pa.int64(),
    }
)


def rank_earlier(
    index: SearchIndex, question_ids: NDArray[np.int64], pool_ids: NDArray[np.int64]
) -> pa.Table:
    """The nine best strictly earlier questions of the pool, for each of the questions."""
    asked, pool = index.positions(question_ids), index.positions(pool_ids)
    if not len(asked) or not len(pool):
        return SCHEMA.empty_table()
    shards = np.array_split(pool, -(-len(pool) // SHARD_SIZE))
    tables = []
    for field in ("title", "text"):
        names = [name for name, (_, searched) in FIELDS.items() if searched == field]
        search = prepare_search(index, asked, shards, [FIELDS[name][0] for name in names], field)
        best = [np.empty(0, HIT) for _ in RANKINGS]
        for found in map_shards(partial(_rank_shard, index, search), shards):
            best = [best_hits(np.concatenate(both)) for both in zip(best, found, strict=True)]
        for ranking, hits in zip(RANKINGS, best, strict=True):
            question, choice = np.divmod(hits["query"], len(names))
            columns = [
                pa.array(names).take(choice),
                pa.repeat(ranking, len(hits)),
                index.question_ids[asked[question]],
                hits["rank"],
                hits["similar_question_id"],
            ]
            tables.append(pa.table(columns, schema=SCHEMA))
    return pa.concat_tables(tables)


def _rank_shard(index: SearchIndex, search: Search, shard: Positions) -> list[Numbers]:
    postings = counts_of(index, search.field, search.keys, shard).T.tocsr()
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
        found.append(np.concatenate([np.empty(0, HIT), *hits]))
    return found


def _contenders(
    queries: sparse.csr_array,
    ends: Positions,
    postings: sparse.csr_array,
    question_ids: NDArray[np.int64],
) -> Iterator[Numbers]:
    """The best hits of each query among the shard's questions below its end."""
    width = -(-len(question_ids) // GROUPS) * GROUPS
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
        query, column = _near_the_top(scores)
        hits = np.empty(len(query), HIT)
        hits["query"], hits["similar_question_id"] = query + first, question_ids[column]
        hits["similarity"] = scores[query, column]
        yield best_hits(hits)


def _near_the_top(scores: Numbers) -> tuple[Numbers, Numbers]:
    """The places of a few positive scores, among which are the nine best of each row."""
    grouped = scores.reshape(len(scores), -1, GROUPS)
    maxima = grouped.max(axis=1)
    # At least nine scores reach the ninth highest of the groups' maxima.
    floors = np.sort(maxima)[:, [-NEIGHBOURS]].clip(min=np.finfo(np.float32).tiny)
    row, group = np.nonzero(maxima >= floors)
    found, member = np.nonzero(grouped[row, :, group] >= floors[row])
    return row[found], member * GROUPS + group[found]
