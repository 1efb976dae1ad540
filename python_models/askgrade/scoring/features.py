"""Runs drafts through the Python and the SQL that the warehouse ran on its own questions."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from askgrade.drafts.records import Draft
from askgrade.search.searcher import Searcher
from askgrade.text.entropy import prose_terms, text_statistics
from askgrade.text.markup import plain_text
from askgrade.text.readability import readability_counts

# A draft with no time is asked just after the last thing that the dump knows of.
_AS_ASKED = """
    select * replace (
        coalesce(asked_at, interval 1 second + greatest(
            (select max(known_after) from intermediate.int_author_timeline),
            (select max(known_after) from intermediate.int_author_record),
            (select max(known_after) from intermediate.int_tag_timeline)
        )) as asked_at
    )
    from intermediate.without_notices('written') order by question_id
"""


def draft_features(
    connection: DuckDBPyConnection, searcher: Searcher, drafts: Sequence[Draft]
) -> tuple[pa.Table, pa.Table]:
    """The rows of `risk_features` for these drafts, in order, and what the searcher found."""
    written = {
        "question_id": np.arange(len(drafts)),
        "asked_at": pa.array([draft.asked_at for draft in drafts], pa.timestamp("us")),
        "author_id": pa.array([draft.author_id for draft in drafts], pa.int64()),
        "title": [draft.title for draft in drafts],
        "tags": pa.array([draft.tags for draft in drafts], pa.list_(pa.string())),
        "body": [draft.body for draft in drafts],
        "is_markdown": [not draft.is_html for draft in drafts],
    }
    connection.register("written", pa.table(written))
    [as_asked] = connection.sql(_AS_ASKED).to_arrow_table().combine_chunks().to_batches()
    texts = plain_text(as_asked)
    found = searcher.similar(texts["title"].to_pylist(), texts["asked_at"].to_pylist())

    connection.register("draft_terms", pa.table({"term": prose_terms(texts["prose"]).terms}))
    entropies = connection.sql(
        "from intermediate.int_term_entropy semi join draft_terms using (term)"
    ).to_arrow_table()

    columns: dict[str, pa.Array] = {}
    for part in (texts, readability_counts(texts), text_statistics(texts, entropies)):
        columns |= dict(zip(part.schema.names, part.columns, strict=True))
    connection.register("drafts", pa.table(columns))
    connection.register("draft_neighbours", found.rename_columns({"query": "question_id"}))
    features = connection.sql(
        "from intermediate.risk_features('drafts', 'draft_neighbours') order by question_id"
    )
    return features.to_arrow_table(), found
