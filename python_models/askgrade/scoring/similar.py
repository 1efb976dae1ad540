"""Similar questions with their titles, verdicts and links."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict

import pyarrow as pa

from askgrade.scoring.snapshot import Snapshot, open_snapshot
from askgrade.search.searcher import find_similar
from askgrade.warehouse import warehouse_path


class Similar(TypedDict):
    question_id: int
    title: str | None
    similarity: float
    is_bad: bool | None
    close_reason: str | None
    link: str | None


class Original(TypedDict):
    question_id: int
    title: str | None
    probability: float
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
    found = find_similar(snapshot.index, [title], [before])
    return KnownQuestions(snapshot, found["similar_question_id"].to_pylist()).similar(found, 1)[0]


class KnownQuestions:
    """What the dump says of some of its questions, fetched in one query."""

    def __init__(self, snapshot: Snapshot, ids: Iterable[int]) -> None:
        # As a join, this fetches just these rows' text. A plain `in` list took six times as long.
        query = f"""
            select question_id, title, is_bad, close_reason from serving.known_questions
            where question_id in (select unnest([{", ".join(map(str, set(ids)))}]::bigint[]))
        """
        self._details = {key: rest for key, *rest in snapshot.cursor().execute(query).fetchall()}
        self._site_url = snapshot.release["site_url"]

    def similar(self, found: pa.Table, queries: int) -> list[list[Similar]]:
        """For each of a searcher's queries, what it found, nearest first."""
        described: list[list[Similar]] = [[] for _ in range(queries)]
        for row in found.to_pylist():
            question_id = row["similar_question_id"]
            title, is_bad, close_reason = self._details[question_id]
            described[row["query"]].append(
                Similar(
                    question_id=question_id,
                    title=title,
                    similarity=row["similarity"],
                    is_bad=is_bad,
                    close_reason=close_reason,
                    link=self._link(question_id),
                )
            )
        return described

    def original(self, question_id: int, probability: float) -> Original:
        title, link = self._details[question_id][0], self._link(question_id)
        return Original(question_id=question_id, title=title, probability=probability, link=link)

    def _link(self, question_id: int) -> str | None:
        return self._site_url and f"{self._site_url}/q/{question_id}"
