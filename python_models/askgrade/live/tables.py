"""The journal as Arrow tables, for the warehouse's SQL to read."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from askgrade.live.journal import Journal

_TIME, _NUMBER, _TEXT = pa.timestamp("s"), pa.int64(), pa.string()
_BATCH_ROWS = 2048

# A row for each question that is synced or marked, with what was last heard of it.
_STATE = pa.schema(
    dict.fromkeys(["question_id", "author_id", "score", "view_count", "mark_id"], _NUMBER)
    | dict.fromkeys(["accepted_answer_id", "is_markdown", "is_as_asked", "is_flagged"], _NUMBER)
    | dict.fromkeys(["asked_at", "first_seen_as_of", "checked_as_of", "joined_at"], _TIME)
    | dict.fromkeys(["last_edited_at", "closed_at", "migrated_at", "deleted_at"], _TIME)
    | dict.fromkeys(["title", "tags", "link", "licence", "author_name", "author_link"], _TEXT)
    | dict.fromkeys(["closed_reason", "original_ids", "mark", "given_score"], _TEXT)
    | {"scored_at": _TIME, "risk": pa.float64(), "text_risk": pa.float64()}
)
_STATE_ROWS = """
    select
        ids.question_id, questions.*, authors.joined_at, latest_marks.mark, latest_marks.mark_id,
        latest.score, latest.accepted_answer_id, latest.last_edited_at, latest.closed_at,
        latest.closed_reason, latest.original_ids, latest.migrated_at,
        case when latest.is_deleted then latest.as_of end as deleted_at,
        scores.scored_at, scores.risk, scores.text_risk, scores.is_flagged,
        case when questions.asked_at >= :scores_from then scores.score end as given_score
    from (
        select site_id, question_id from questions where site_id = :site and checked_as_of
        union select site_id, question_id from latest_marks where site_id = :site
    ) as ids
    left join questions using (site_id, question_id)
    left join authors using (site_id, author_id)
    left join latest_observations as latest using (site_id, question_id)
    left join scores using (site_id, question_id)
    left join latest_marks using (site_id, question_id)
"""
_BODIES = pa.schema({"question_id": _NUMBER, "body": _TEXT})
_OBSERVATIONS = pa.schema(
    dict.fromkeys(["observation_id", "question_id", "score", "is_deleted"], _NUMBER)
    | {"as_of": _TIME}
)


def state_table(journal: Journal, watch_days: int) -> pa.RecordBatchReader:
    """Only the questions that can still be in the queue come with their whole score."""
    newest = journal.value("select max(asked_at) from questions where site_id = :site") or 0
    return _read(journal, _STATE, _STATE_ROWS, scores_from=newest - watch_days * 86400)


def all_tables(journal: Journal, watch_days: int) -> Iterator[tuple[str, pa.RecordBatchReader]]:
    """What a build loads into `raw`, by name."""
    yield "journal", state_table(journal, watch_days)
    yield "journal_bodies", _read(journal, _BODIES, "select * from questions where site_id = :site")
    yield (
        "journal_observations",
        _read(journal, _OBSERVATIONS, "select * from observations where site_id = :site"),
    )


def _read(
    journal: Journal, schema: pa.Schema, query: str, **parameters: Any
) -> pa.RecordBatchReader:
    cursor = journal.execute(f"select {', '.join(schema.names)} from ({query})", **parameters)
    batches = (
        pa.record_batch([list(column) for column in zip(*rows, strict=True)], schema=schema)
        for rows in iter(lambda: cursor.fetchmany(_BATCH_ROWS), [])
    )
    return pa.RecordBatchReader.from_batches(schema, batches)
