"""Similar questions with their titles, verdicts and links."""

from pathlib import Path
from typing import TypedDict

import pyarrow as pa

from askgrade.scoring.snapshot import Snapshot, open_snapshot
from askgrade.warehouse import warehouse_path


class Similar(TypedDict):
    question_id: int
    title: str | None
    similarity: float
    is_bad: bool | None
    close_reason: str | None
    link: str | None


def similar_questions(text_or_id: str | int, warehouse: str | Path | None = None) -> list[Similar]:
    """The nearest questions to a text, or the nearest earlier ones to a stored question.

    A number that is no question's id is searched for as text.
    """
    snapshot, text = open_snapshot(warehouse_path(warehouse)), str(text_or_id).strip()
    stored = []
    if text.isascii() and text.isdigit() and len(text) < 19:
        query = "select title, asked_at from serving.known_questions where question_id = "
        stored = snapshot.cursor().execute(query + str(int(text))).fetchall()
    [(title, before)] = stored or [(text, None)]
    return describe(snapshot, snapshot.searcher.similar([title], [before]), 1)[0]


def describe(snapshot: Snapshot, found: pa.Table, queries: int) -> list[list[Similar]]:
    """For each of a searcher's queries, what it found, nearest first."""
    ids = found["similar_question_id"].to_pylist()
    # A literal list lets DuckDB fetch just these rows' text.
    query = f"""
        select question_id, title, is_bad, close_reason from serving.known_questions
        where question_id in ({", ".join(map(str, set(ids))) or "null"})
    """
    stored = snapshot.cursor().execute(query).fetchall()
    site_url = snapshot.release["site_url"]
    details = {question_id: rest for question_id, *rest in stored}
    described: list[list[Similar]] = [[] for _ in range(queries)]
    for row in found.to_pylist():
        title, is_bad, close_reason = details[row["similar_question_id"]]
        described[row["query"]].append(
            Similar(
                question_id=row["similar_question_id"],
                title=title,
                similarity=row["similarity"],
                is_bad=is_bad,
                close_reason=close_reason,
                link=site_url and f"{site_url}/q/{row['similar_question_id']}",
            )
        )
    return described
