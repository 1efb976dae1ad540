"""The earlier questions that are nearest in meaning, for stored questions and drafts alike."""

from functools import partial

import pyarrow as pa

from askgrade.parallel import map_shards, shards_of
from askgrade.progress import progress
from askgrade.search.embeddings import Embeddings
from askgrade.search.index import SearchIndex

SCHEMA = pa.schema(
    {
        "question_id": pa.int64(),
        "nearest_ids": pa.list_(pa.int64()),
        "nearest_cosines": pa.list_(pa.float32()),
    }
)
_SHARD_SIZE = 2_000


def find_nearest(index: SearchIndex, embeddings: Embeddings, questions: pa.Table) -> pa.Table:
    """A row for each of `questions` (question_id, asked_at, embedding)."""
    ends = index.asked_at.searchsorted(questions["asked_at"].to_numpy())
    found = embeddings.nearest(embeddings.of(questions["embedding"]), ends)
    ids = [index.question_ids[positions] for positions, _ in found]
    return pa.table([questions["question_id"], ids, [each for _, each in found]], schema=SCHEMA)


def stored_nearest(
    index: SearchIndex, embeddings: Embeddings | None, questions: pa.Table
) -> pa.Table:
    """The same for any number of questions. There are no rows without embeddings."""
    if embeddings is None or not len(questions):
        return SCHEMA.empty_table()
    shards, found = shards_of(questions, _SHARD_SIZE), []
    with progress("Finding the nearest in meaning", len(questions)) as advance:
        for table in map_shards(partial(find_nearest, index, embeddings), shards):
            found.append(table)
            advance(len(table))
    return pa.concat_tables(found)
