"""What moderators do to the journal: mark a question, undo that, or erase the question."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from askgrade.errors import AskgradeError
from askgrade.live.journal import Journal, open_journal
from askgrade.live.site import Site
from askgrade.warehouse import open_results

MARKS = ("bad", "good", "skip")


def mark_question(warehouse: Path, question_id: int, mark: str | None) -> None:
    """Take a question off the queue with one of `MARKS`. None puts it back."""
    with _journal_with(warehouse, question_id) as journal:
        journal.insert("marks", question_id=question_id, mark=mark, marked_at=int(time.time()))


def erase_question(warehouse: Path, question_id: int) -> None:
    """Overwrite all that the journal holds of a question, and never fetch it again."""
    with _journal_with(warehouse, question_id) as journal:
        for table in ("questions", "observations", "scores", "marks"):
            statement = f"delete from {table} where site_id = :site and question_id = :id"
            journal.execute(statement, id=question_id)
        journal.insert("erased", question_id=question_id)
        journal.execute(
            """
            delete from authors where site_id = :site and author_id not in (
                select author_id from questions where site_id = :site and author_id is not null
            )
            """
        )
        # A later question's score may quote this one's title, as a similar question.
        for later, score in journal.rows(
            "select question_id, score from scores where site_id = :site and instr(score, :id)",
            id=f'question_id": {question_id}',
        ):
            journal.execute(
                "update scores set score = :score where site_id = :site and question_id = :id",
                score=_without_mentions(score, question_id),
                id=later,
            )


def _without_mentions(score: str, question_id: int) -> str:
    def is_kept(entry: object) -> bool:
        return not isinstance(entry, dict) or question_id not in (
            entry.get("question_id"),
            entry.get("original_question_id"),
        )

    return json.dumps(
        {
            name: list(filter(is_kept, value)) if isinstance(value, list) else value
            for name, value in json.loads(score).items()
        }
    )


@contextmanager
def _journal_with(warehouse: Path, question_id: int) -> Iterator[Journal]:
    """A transaction on the journal, provided that it or the warehouse has this question."""
    with open_results(warehouse) as connection:
        site = Site.of(connection)
        query = "select 1 from serving.known_questions where question_id = ?"
        is_stored = connection.execute(query, [question_id]).fetchall()
    with open_journal(warehouse, site.site_id, create=True) as journal, journal.transaction():
        query = "select 1 from questions where site_id = :site and question_id = :id"
        if not is_stored and not journal.rows(query, id=question_id):
            raise AskgradeError(f"No question {question_id} is in the warehouse or the journal.")
        site.enter(journal)
        yield journal
