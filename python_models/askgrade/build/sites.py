"""Tells sites apart by their content: two records of one site date a post or an account alike."""

import json

import pyarrow as pa
from duckdb import DuckDBPyConnection

from askgrade.live.journal import Journal
from askgrade.live.site import Site


def agree(connection: DuckDBPyConnection, first: str, second: str) -> bool | None:
    """Whether two tables give most of their shared ids the same day. None if they share none."""
    [(share,)] = connection.sql(
        f"""
        select avg((abs(epoch(first.CreationDate - second.CreationDate)) < 86400)::integer)
        from {first} as first join {second} as second using (Id)
        """
    ).fetchall()
    return None if share is None else bool(share > 0.5)


def journal_site(
    connection: DuckDBPyConnection, journal: Journal, name: str, prefix: str = "raw."
) -> str:
    """The id in the journal of the dump whose tables start with `prefix`, or a new id for it."""
    for site_id, its_name, landmarks in journal.rows("select site_id, name, landmarks from sites"):
        rows = Journal(journal.connection, site_id).rows
        known = {
            "posts": json.loads(landmarks)
            + rows("select question_id, asked_at from questions where site_id = :site"),
            "users": rows("select author_id, joined_at from authors where site_id = :site"),
        }
        verdict = None
        for table, pairs in known.items():
            if verdict is None and pairs:
                ids, times = zip(*pairs, strict=True)
                dated = {"Id": ids, "CreationDate": pa.array(times, pa.timestamp("s"))}
                connection.register("in_journal", pa.table(dated))
                verdict = agree(connection, f"{prefix}{table}", "in_journal")
        # Only where they have nothing in common do their names decide.
        if verdict or (verdict is None and its_name == name):
            return str(site_id)
    [(first_post,)] = connection.sql(
        f"select min((Id, CreationDate))::varchar from {prefix}posts"
    ).fetchall()
    return first_post or Site.without_dump(name).site_id
