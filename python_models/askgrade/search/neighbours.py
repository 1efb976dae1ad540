"""The stored neighbours: the searcher's answers to the titles of many questions."""

from functools import partial

import pyarrow as pa

from askgrade.parallel import map_shards, shards_of
from askgrade.search.index import SearchIndex
from askgrade.search.searcher import find_similar

SHARD_SIZE = 1_000


def similar_questions(index: SearchIndex, questions: pa.Table) -> pa.Table:
    """The nearest earlier questions of each of `questions` (question_id, title, asked_at)."""
    shards = shards_of(questions, SHARD_SIZE)
    return pa.concat_tables(map_shards(partial(_search_shard, index), shards))


def _search_shard(index: SearchIndex, questions: pa.Table) -> pa.Table:
    found = find_similar(index, questions["title"].to_pylist(), questions["asked_at"].to_numpy())
    return found.set_column(0, "question_id", questions["question_id"].take(found["query"]))
