"""Runs drafts through the Python and the SQL that the warehouse ran on its own questions."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from askgrade.drafts.records import Draft
from askgrade.text.entropy import prose_terms, text_statistics
from askgrade.text.markup import plain_text
from askgrade.text.readability import readability_counts

_AFTER_THE_DUMP = """
    select greatest(
        (select max(known_after) from intermediate.int_author_timeline),
        (select max(known_after) from intermediate.int_author_record),
        (select max(known_after) from intermediate.int_tag_timeline)
    ) + interval 1 second
"""


def draft_features(
    connection: DuckDBPyConnection, drafts: Sequence[Draft], found: pa.Table
) -> pa.Table:
    """The rows of `risk_features` for these drafts, in order. `found` holds their neighbours."""
    [(after_the_dump,)] = connection.sql(_AFTER_THE_DUMP).fetchall()
    texts = plain_text(
        pa.record_batch(
            {
                "question_id": np.arange(len(drafts)),
                "asked_at": [draft.asked_at or after_the_dump for draft in drafts],
                "author_id": pa.array([draft.author_id for draft in drafts], pa.int64()),
                "title": [draft.title for draft in drafts],
                "tags": pa.array([draft.tags for draft in drafts], pa.list_(pa.string())),
                "body": [draft.body for draft in drafts],
                "is_markdown": [not draft.is_html for draft in drafts],
            }
        )
    )
    connection.register("draft_terms", pa.table({"term": prose_terms(texts["prose"]).terms}))
    entropies = connection.sql(
        "from intermediate.int_term_entropy semi join draft_terms using (term)"
    ).to_arrow_table()

    columns: dict[str, pa.Array] = {}
    for part in (texts, readability_counts(texts), text_statistics(texts, entropies)):
        columns |= dict(zip(part.schema.names, part.columns, strict=True))
    connection.register("drafts", pa.table(columns))
    connection.register("draft_neighbours", found.rename_columns({"query": "question_id"}))
    return connection.sql(
        "from intermediate.risk_features('drafts', 'draft_neighbours') order by question_id"
    ).to_arrow_table()
