"""The morning queue. The warehouse's own SQL makes it, from the journal as it is now."""

import json
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from askgrade.drafts.records import Draft
from askgrade.live.journal import Journal, from_seconds, open_journal
from askgrade.live.site import Site
from askgrade.live.tables import state_table
from askgrade.warehouse import open_results, require_risk_model

Row = dict[str, Any]


@dataclass(frozen=True)
class Queue:
    """Open, unmarked questions, riskiest first, and the cut-off for `per_day` reviews."""

    site: Site
    synced_at: datetime | None
    per_day: float
    cutoff: float | None
    questions: list[Row]


def show_journal(connection: DuckDBPyConnection, site: Site, journal: Journal) -> None:
    """Let this connection's SQL read the journal's latest state as the table `journal`."""
    connection.register("journal", state_table(journal, site.watch_days).read_all())


def read_journal(connection: DuckDBPyConnection, warehouse: Path) -> datetime | None:
    """The same for the warehouse's own journal. Returns when it was last synced, if ever."""
    site = Site.of(connection)
    with open_journal(warehouse, site.site_id, create=False) as journal:
        show_journal(connection, site, journal)
        synced_at = journal.site("synced_at")
    return from_seconds(synced_at) if synced_at else None


def list_queue(
    warehouse: Path, per_day: float | None, *, everything: bool = False, days: float | None = None
) -> Queue:
    """The rows of marts.queue, each with the keys of its score and its author's credit."""
    with open_results(warehouse) as connection:
        require_risk_model(connection)
        site, synced_at = Site.of(connection), read_journal(connection, warehouse)
        per_day = per_day or site.reviews_per_day or 0
        [(cutoff, newest)] = connection.sql(
            """
            select cutoff, (select max(asked_at) from marts.given_risks(journal := 'journal'))
            from marts.todays_cutoff(?, journal := 'journal')
            """,
            params=[per_day],
        ).fetchall()
        rows = connection.sql(
            """
            from marts.queue($per_day, journal := 'journal')
            where (is_flagged or is_likely_duplicate or $everything) and asked_at > $since
            order by rank
            """,
            params={
                "per_day": per_day,
                "everything": everything,
                "since": newest - timedelta(days=days) if days else datetime.min,
            },
        )
        queue = Queue(site, synced_at, per_day, cutoff, rows.to_arrow_table().to_pylist())
        stored = _score_stored(connection, warehouse, queue.questions)
    return replace(queue, questions=[_entry(row, stored) for row in queue.questions])


def _score_stored(
    connection: DuckDBPyConnection, warehouse: Path, rows: list[Row]
) -> dict[Any, Any]:
    """The whole scores of the questions that no sync scored. They get their stored risks again."""
    if not (ids := [row["question_id"] for row in rows if not row["given_score"]]):
        return {}
    # Imported here, so that a queue of synced questions does not wait for the model's libraries.
    from askgrade.scoring.score import score_drafts

    questions = connection.execute(
        f"""
        select coalesce(title, ''), coalesce(body_html, ''), tags, author_id, asked_at,
            true as is_html, question_id
        from marts.questions where question_id in ({", ".join(map(str, ids))})
        """
    ).fetchall()
    drafts = [Draft(*question) for question in questions]
    return {score["id"]: score for score in score_drafts(drafts, warehouse)}


def _entry(row: Row, stored: dict[Any, Any]) -> Row:
    score = json.loads(row["given_score"]) if row["given_score"] else stored[row["question_id"]]
    own = ["link", "risk", "text_risk", "is_flagged", "tags", "author_name", "author_link"]
    own += ["duplicate_risk", "is_likely_duplicate"]
    return (
        {"question_id": row["question_id"], "asked_at": f"{row['asked_at']:%Y-%m-%dT%H:%M:%S}Z"}
        | score
        | {name: row[name] for name in own}
    )
