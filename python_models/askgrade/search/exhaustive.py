"""Ranks a pool of questions for stored questions, under each field choice and ranking.

The searcher knows only BM25 over the whole site, and rescoring its list would favour BM25. So the
studies score every earlier question of the pool, from the index's term counts.
"""

from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from askgrade.parallel import map_shards
from askgrade.search import rankings
from askgrade.search.hits import HIT, NEIGHBOURS, best_hits, merge_hits
from askgrade.search.index import SearchIndex
from askgrade.search.queries import Positions, Search, counts_of, prepare_search
from askgrade.search.rankings import Numbers
from askgrade.search.sums import highest_sums, no_leaders

# The field that makes the query, and the field that is searched.
FIELDS = {"T_T": ("title", "title"), "T_TB": ("title", "text"), "TB_TB": ("text", "text")}
RANKINGS = ("bm25", "lm", "tfidf")
SHARD_SIZE = 16_384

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
        for ranking, hits in zip(RANKINGS, _rank(index, search, shards), strict=True):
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


def _rank(index: SearchIndex, search: Search, shards: list[Positions]) -> list[Numbers]:
    """The best hits under each ranking."""
    best = [np.empty(0, HIT) for _ in RANKINGS]
    # A query's floor is the score of its ninth hit so far. A shard passes over lower ones.
    floors = no_leaders(search.queries.shape[0], len(RANKINGS)).T
    tasks = ((shard, floors.copy()) for shard in shards)
    for found in map_shards(partial(_rank_shard, index, search), tasks):
        for ranking, hits in enumerate(found):
            best[ranking] = merge_hits(best[ranking], hits)
            ninth = best[ranking][best[ranking]["rank"] == NEIGHBOURS]
            floors[ranking, ninth["query"]] = ninth["similarity"]
    return [hits[hits["query"].argsort(kind="stable")] for hits in best]


def _rank_shard(
    index: SearchIndex, search: Search, task: tuple[Positions, Numbers]
) -> list[Numbers]:
    shard, floors = task
    postings = counts_of(index, search.field, search.keys, shard).T.tocsr()
    term = np.arange(len(search.keys)).repeat(np.diff(postings.indptr))
    count = postings.data.astype(np.float64)
    lengths = getattr(index, search.field).lengths[shard]
    length, idfs = lengths[postings.indices], search.idfs[term]
    # BM25 takes lengths as the searcher does, so that it is the ranking of marts.similar_questions.
    coarse_length = rankings.one_byte_length(lengths)[postings.indices]
    weights = {
        "bm25": lambda: rankings.bm25(count, coarse_length, idfs, search.mean_length),
        "lm": lambda: rankings.language_model(count, length, search.shares[term]),
        "tfidf": lambda: rankings.tfidf(count, length, idfs),
    }
    ends, question_ids = shard.searchsorted(search.ends), index.question_ids[shard]
    found = []
    for ranking, floor in zip(RANKINGS, floors, strict=True):
        postings.data = weights[ranking]().astype(np.float32)
        sums = highest_sums(search.queries, ends, postings, floor[:, None].repeat(NEIGHBOURS, 1))
        similar_ids = question_ids[sums["place"]]
        found.append(best_hits(sums["query"], similar_ids, sums["sum"]))
    return found
