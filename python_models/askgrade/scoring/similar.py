"""Similar questions with their titles, verdicts and links."""

from pathlib import Path
from typing import TypedDict

import pyarrow as pa
from duckdb import DuckDBPyConnection

from askgrade.search.searcher import open_searcher
from askgrade.warehouse import cache_of, open_results, warehouse_path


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
    path = warehouse_path(warehouse)
    text = str(text_or_id).strip()
    with open_results(path) as connection:
        stored = []
        if text.isascii() and text.isdigit() and len(text) < 19:
            query = f"select title, asked_at from marts.questions where question_id = {int(text)}"
            stored = connection.sql(query).fetchall()
        [(title, before)] = stored or [(text, None)]
        found = open_searcher(connection, cache_of(path)).similar([title], [before])
        return describe(connection, found, 1)[0]


def describe(connection: DuckDBPyConnection, found: pa.Table, queries: int) -> list[list[Similar]]:
    """For each of a searcher's queries, what it found, nearest first."""
    ids = found["similar_question_id"].to_pylist()
    # A literal list lets DuckDB fetch just these rows' text.
    stored = connection.execute(
        f"""
        select question_id, title, if(is_settled or is_bad, is_bad, null), close_reason,
            (select site_url from meta.build) || '/q/' || question_id
        from marts.questions
        where question_id in ({", ".join(map(str, set(ids))) or "null"})
        """
    ).fetchall()
    details = {question_id: rest for question_id, *rest in stored}
    described: list[list[Similar]] = [[] for _ in range(queries)]
    for row in found.to_pylist():
        title, is_bad, close_reason, link = details[row["similar_question_id"]]
        described[row["query"]].append(
            Similar(
                question_id=row["similar_question_id"],
                title=title,
                similarity=row["similarity"],
                is_bad=is_bad,
                close_reason=close_reason,
                link=link,
            )
        )
    return described
