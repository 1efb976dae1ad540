"""Gives each synced question its one score, with the model that is published."""

import json
import time
from pathlib import Path
from sqlite3 import Row

import pyarrow as pa

from askgrade.drafts.records import AuthorNews, Draft
from askgrade.live.journal import Journal, from_seconds
from askgrade.live.queue import show_journal
from askgrade.live.site import Site
from askgrade.scoring.score import PublishedModel
from askgrade.warehouse import open_results

# This many scores are written in one transaction, so a kill loses few.
_BATCH = 1000


def score_new_questions(site: Site, journal: Journal, model: PublishedModel) -> int:
    """Score the questions that have no score and that the model's build did not hold."""
    listed = journal.rows(
        """
        select
            question_id, asked_at, author_id,
            -- A question waits until the API has been asked about its author.
            scores.rowid is null and (author_id is null or authors.rowid is not null) as is_due
        from questions
        left join scores using (site_id, question_id)
        left join authors using (site_id, author_id)
        where site_id = :site and title is not null
        """
    )
    if not any(row["is_due"] for row in listed):
        return 0
    connection = model.snapshot.cursor()
    connection.register("synced", pa.Table.from_pylist([dict(row) for row in listed]))
    due = connection.sql(
        """
        select question_id, count(*) over earlier, max(asked_at) over earlier
        from synced anti join serving.known_questions using (question_id)
        window earlier as (
            partition by author_id order by asked_at
            range between unbounded preceding and 1 preceding
        )
        qualify is_due order by asked_at desc, question_id
        """
    ).fetchall()
    for start in range(0, len(due), _BATCH):
        drafts = [_draft_of(site, journal, *row) for row in due[start : start + _BATCH]]
        scores = model.score(drafts)
        with journal.transaction():
            for score in scores:
                journal.insert(
                    "scores",
                    question_id=score["id"],
                    scored_at=int(time.time()),
                    risk=score["risk"],
                    text_risk=score["text_risk"],
                    score=json.dumps(score),
                )
    return len(due)


def flag_new_scores(site: Site, journal: Journal, warehouse: Path) -> None:
    """Note whether each new score was over the cut-off of the day on which it was asked."""
    if not journal.rows(
        "select 1 from scores where site_id = :site and is_flagged is null limit 1"
    ):
        return
    with open_results(warehouse) as connection:
        show_journal(connection, site, journal)
        connection.execute(
            """
            create temp view risks as from marts.given_risks(journal := 'journal');
            create temp view unflagged as from journal where risk is not null and is_flagged is null
            """
        )
        flags = connection.sql(
            """
            select question_id, risk >= cutoff from unflagged
            join marts.workload_cutoffs('risks', ?, (select min(asked_at) from unflagged))
                on asked_at::date = day
            """,
            params=[site.reviews_per_day],
        ).fetchall()
    with journal.transaction():
        for question_id, is_flagged in flags:
            journal.execute(
                """
                update scores set is_flagged = :is_flagged
                where site_id = :site and question_id = :question_id and is_flagged is null
                """,
                question_id=question_id,
                is_flagged=is_flagged,
            )


def _draft_of(
    site: Site, journal: Journal, question_id: int, asked_since: int, last_asked: int | None
) -> Draft:
    query = """
        select * from questions left join authors using (site_id, author_id)
        where site_id = :site and question_id = :id
    """
    row: Row = journal.rows(query, id=question_id)[0]
    joined = row["joined_at"] if site.knows_join_dates else None
    return Draft(
        title=row["title"],
        body=row["body"] or "",
        tags=tuple(filter(None, row["tags"].split("|"))),
        author_id=row["author_id"],
        asked_at=from_seconds(row["asked_at"]),
        is_html=not row["is_markdown"],
        id=question_id,
        link=row["link"],
        author_news=AuthorNews(
            joined_at=from_seconds(joined) if joined else None,
            asked_since=asked_since,
            last_asked_at=from_seconds(last_asked) if last_asked else None,
        ),
    )
