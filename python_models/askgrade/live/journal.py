"""The journal: one SQLite file beside the warehouse, which several programs may write at once.

It holds what cannot be fetched again, so it never lies in the cache. journal.sql has its tables.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from askgrade.errors import AskgradeError

FORMAT_VERSION = 1
# How long a writer waits for another. A build reads the whole journal in one transaction.
_BUSY_SECONDS = 120


def journal_of(warehouse: Path) -> Path:
    return warehouse.with_name(f"{warehouse.name}.journal.sqlite")


def to_seconds(moment: datetime) -> int:
    return int(moment.replace(tzinfo=UTC).timestamp())


def from_seconds(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None)


class Journal:
    """One site's rows. Every statement may use the parameter `:site`."""

    def __init__(self, connection: sqlite3.Connection, site_id: str | None) -> None:
        self.connection, self.site_id = connection, site_id

    def execute(self, statement: str, **parameters: Any) -> sqlite3.Cursor:
        return self.connection.execute(statement, parameters | {"site": self.site_id})

    def rows(self, query: str, **parameters: Any) -> list[Any]:
        return self.execute(query, **parameters).fetchall()

    def value(self, query: str, **parameters: Any) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, **parameters)), None)

    def insert(self, table: str, **columns: Any) -> None:
        """Add a row, unless the table has one with its key."""
        names, values = ", ".join(columns), ", ".join(f":{name}" for name in columns)
        statement = f"insert into {table} (site_id, {names}) values (:site, {values})"
        self.execute(f"{statement} on conflict do nothing", **columns)

    def site(self, column: str) -> Any:
        return self.value(f"select {column} from sites where site_id = :site")

    def update_site(self, **columns: Any) -> None:
        changes = ", ".join(f"{name} = :{name}" for name in columns)
        self.execute(f"update sites set {changes} where site_id = :site", **columns)

    @contextmanager
    def transaction(self, kind: str = "immediate") -> Iterator[None]:
        """All of it is kept or none, also after a kill. A `deferred` one only reads."""
        self.connection.execute(f"begin {kind}")
        with self.connection:
            yield


@contextmanager
def open_journal(warehouse: Path, site_id: str | None, *, create: bool) -> Iterator[Journal]:
    """Without `create`, a journal that is not there reads as an empty one."""
    path = journal_of(warehouse)
    is_stored = create or (path.exists() and path.stat().st_size > 0)
    try:
        connection = sqlite3.connect(
            path if is_stored else ":memory:",
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            # DuckDB draws a large table's rows from one of its own threads.
            check_same_thread=False,
        )
        with closing(connection):
            connection.row_factory = sqlite3.Row
            connection.execute("pragma secure_delete = on")
            journal = Journal(connection, site_id)
            _check_format(journal, path)
            yield journal
    except sqlite3.Error as error:
        raise AskgradeError(f"Cannot use the journal {path}: {error}. It is as it was.") from None


def _check_format(journal: Journal, path: Path) -> None:
    if journal.value("pragma user_version") == 0:
        with journal.transaction():
            # Another program may have made the tables while this one waited.
            if not journal.rows("select 1 from sqlite_schema"):
                for statement in Path(__file__).with_suffix(".sql").read_text().split(";\n"):
                    journal.connection.execute(statement)
    if (version := journal.value("pragma user_version")) != FORMAT_VERSION:
        raise AskgradeError(
            f"{path} has format version {version}, and this askgrade reads {FORMAT_VERSION}. "
            + ("Upgrade askgrade." if version else "It is not a journal, so move it away.")
        )
