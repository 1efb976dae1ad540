"""Runs drafts through the Python and the SQL that the warehouse ran on its own questions."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from askgrade.drafts.records import Draft
from askgrade.scoring.snapshot import Snapshot
from askgrade.text.measures import measure_text


def draft_features(
    snapshot: Snapshot, drafts: Sequence[Draft], *, bodies: bool = True, tags: bool = True
) -> tuple[pa.Table, pa.Table]:
    """The rows of `risk_features` for these drafts, in order, and what the searcher found.

    Without `bodies` or `tags`, the drafts are read as if they had none.
    """
    # A draft with no time is asked just after the last thing that the dump knows of.
    moments = [draft.asked_at or snapshot.release["after_the_dump"] for draft in drafts]
    news = [draft.author_news for draft in drafts]
    written = {
        "question_id": np.arange(len(drafts)),
        "asked_at": pa.array(moments, pa.timestamp("us")),
        "author_id": pa.array([draft.author_id for draft in drafts], pa.int64()),
        "joined_at": pa.array([each.joined_at for each in news], pa.timestamp("us")),
        "asked_since": [each.asked_since for each in news],
        "last_asked_at": pa.array([each.last_asked_at for each in news], pa.timestamp("us")),
        "title": [draft.title for draft in drafts],
        "tags": pa.array([draft.tags if tags else () for draft in drafts], pa.list_(pa.string())),
        "body": [draft.body if bodies else "" for draft in drafts],
        "is_markdown": [not draft.is_html for draft in drafts],
    }
    with snapshot.cursor() as connection:
        connection.register("written", pa.table(written))
        as_asked = connection.sql("from serving.without_notices('written')").to_arrow_table()
        texts = measure_text(as_asked.combine_chunks().to_batches()[0])
        found = snapshot.searcher.similar(texts["title"].to_pylist(), moments)
        connection.register("drafts", texts)
        connection.register("draft_neighbours", found.rename_columns({"query": "question_id"}))
        features = connection.sql("from serving.risk_features('drafts', 'draft_neighbours')")
        return features.to_arrow_table().sort_by("question_id"), found
