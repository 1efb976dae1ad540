"""Runs drafts through the Python and the SQL that the warehouse ran on its own questions."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa

from askgrade.drafts.records import Draft
from askgrade.scoring.snapshot import Snapshot
from askgrade.search.searcher import find_similar
from askgrade.text.measures import measure_text

LOOKUPS = ThreadPoolExecutor(thread_name_prefix="askgrade-lookup")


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
    table = pa.table(written)
    cleaned = call_function(snapshot, "without_notices", written=table)
    for name in ("title", "body"):
        table = table.set_column(table.column_names.index(name), name, cleaned[name])

    # DuckDB takes longer to plan a query than to run it on one draft, so the two halves of
    # `risk_features` are planned side by side.
    looked_up = LOOKUPS.submit(_look_up, snapshot, table)
    texts = call_function(snapshot, "text_features", drafts=measure_text(table.to_batches()[0]))
    record, found = looked_up.result()
    return side_by_side(texts, record), found


def _look_up(snapshot: Snapshot, drafts: pa.Table) -> tuple[pa.Table, pa.Table]:
    found = find_similar(snapshot.index, drafts["title"].to_pylist(), drafts["asked_at"].to_numpy())
    neighbours = found.rename_columns({"query": "question_id"})
    return call_function(snapshot, "record_features", drafts=drafts, neighbours=neighbours), found


def call_function(snapshot: Snapshot, function: str, **tables: pa.Table) -> pa.Table:
    """The rows of one of serving's functions, in the order of the drafts."""
    connection = snapshot.cursor()
    for name, table in tables.items():
        connection.register(name, table)
    # `execute` binds the query once, where `sql` would do it twice.
    rows = connection.execute(f"from serving.{function}({', '.join(map(repr, tables))})")
    return pa.table(rows.fetchnumpy()).sort_by("question_id")


def side_by_side(*tables: pa.Table) -> pa.Table:
    """Join tables of the same drafts in the same order. A column that two have is taken once."""
    return pa.table({name: table[name] for table in tables for name in table.column_names})
