"""A build works on a copy of the warehouse, which replaces the original in one rename."""

import os
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, BinaryIO

from duckdb import DuckDBPyConnection

from askgrade.build.attempt import build_lock
from askgrade.errors import AskgradeError
from askgrade.warehouse import cache_of, connect, file_state, read_build, read_rows

SCHEMAS = ("raw", "meta", "staging", "intermediate", "marts", "studies", "serving")
# A reader holds the build's lock for an instant, to see whether one is running.
_LOCK_SECONDS = 1


class WorkingCopy:
    """Holds off other builds, and other writers of the warehouse, until it is closed."""

    def __init__(self, warehouse: Path, name: str) -> None:
        self.cache = cache_of(warehouse)
        self.path = self.cache / f"{name}.duckdb"
        # The original's row of meta.build, if it has one.
        self.published: dict[str, Any] | None = None
        # If the warehouse is a link, the link stays and its target is replaced.
        self._original = warehouse.resolve()
        self._source: BinaryIO | None = None
        with ExitStack() as held:
            try:
                held.enter_context(build_lock(self.cache).acquire(_LOCK_SECONDS))
            except TimeoutError:
                raise AskgradeError(
                    f"Another build of {warehouse} is running. Wait for it, and try again."
                ) from None
            if self._original.exists() and self._original.stat().st_size:
                self._hold_original(held)
            self.original_state = file_state(self._original) or "absent"
            self._held = held.pop_all()

    def _hold_original(self, held: ExitStack) -> None:
        # A client that was killed leaves its last changes in a log, which the copy would lack.
        if _log_of(self._original).exists():
            connect(self._original, read_only=False).close()
        # A read lock keeps writers out and lets readers in.
        reader = held.enter_context(connect(self._original))
        self.published = read_build(reader)
        if self.published is None and not read_rows(reader, "raw.settings"):
            _refuse_foreign_tables(reader, self._original)
        # Closing this file would drop the lock, so it stays open to the end.
        self._source = held.enter_context(self._original.open("rb", buffering=0))

    def start_afresh(self) -> None:
        self.discard()
        if self._source is None:
            return
        with self.path.open("wb", buffering=0) as copy:
            shutil.copymode(self._original, self.path)
            # Where the file system has clones, this makes one. Only Linux has the call.
            with suppress(AttributeError, OSError):
                while os.copy_file_range(self._source.fileno(), copy.fileno(), 2**30):
                    pass
            shutil.copyfileobj(self._source, copy)

    def publish(self) -> None:
        """Replace the original. DuckDB must have let go of the copy."""
        if (file_state(self._original) or "absent") != self.original_state:
            raise AskgradeError(
                f"{self._original} was replaced during the build, so it is left as it is. "
                "Build again."
            )
        # The cache may be on another disk, and only a rename within one is a single step.
        beside = self._original.with_name(f"{self._original.name}.new")
        Path(shutil.move(self.path, beside)).replace(self._original)

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        _log_of(self.path).unlink(missing_ok=True)

    def close(self) -> None:
        self._held.close()


def _log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.wal")


def _refuse_foreign_tables(connection: DuckDBPyConnection, path: Path) -> None:
    taken = connection.execute(
        """
        select concat(table_schema, '.', table_name) from information_schema.tables
        where list_contains(?, table_schema) order by all
        """,
        [list(SCHEMAS)],
    ).fetchall()
    if taken:
        raise AskgradeError(
            f"{path} is not an askgrade warehouse, and a build could overwrite its tables, such "
            f"as {taken[0][0]}. Set ASKGRADE_WAREHOUSE to another file."
        )
