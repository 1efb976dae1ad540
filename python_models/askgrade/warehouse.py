"""Finds the warehouse file, and opens it for reading."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any
from uuid import uuid4

import duckdb

from askgrade.errors import AskgradeError

FORMAT_VERSION = 2
# The file is attached under this name, so its own name can be anything.
DATABASE = "askgrade"
BUILD_HINT = "Run `askgrade build` (or `dbt build`)"
# A quarter of DuckDB's default, since each of a hundred tables leaves part of a block unused.
_BLOCK_BYTES = 2**16
# DuckDB reads and writes a table with one thread for each group of rows. Its default of 122,880
# would leave most sites, and the compression of a large one's text, to a single thread.
_GROUP_ROWS = 2**14

_attaching = Lock()


def warehouse_path(path: str | Path | None = None) -> Path:
    """The given file, else the one that ASKGRADE_WAREHOUSE names, else askgrade.duckdb."""
    return Path(path or os.environ.get("ASKGRADE_WAREHOUSE", "askgrade.duckdb")).absolute()


def cache_of(warehouse: Path) -> Path:
    """The folder beside a warehouse that holds all that can be made again."""
    return warehouse.with_name(f"{warehouse.name}.cache")


def file_state(path: Path) -> str | None:
    """A text that changes whenever the file is replaced or written. None if there is no file."""
    if not path.exists():
        return None
    status = path.stat()
    return f"{status.st_dev}-{status.st_ino}-{status.st_size}-{status.st_mtime_ns}"


@contextmanager
def written_whole(file: Path) -> Iterator[Path]:
    """Yields a path to write, which then becomes `file`. Several processes may do this at once."""
    file.parent.mkdir(parents=True, exist_ok=True)
    part = file.with_name(f"part_{uuid4().hex}")
    yield part
    part.replace(file)


def quoted(text: object) -> str:
    """A SQL string literal, for the statements that take no parameter."""
    return "'" + str(text).replace("'", "''") + "'"


def attach(connection: duckdb.DuckDBPyConnection, path: Path, *, read_only: bool) -> None:
    """Make a file the connection's database."""
    # Without the type, DuckDB would open a CSV or Parquet file too, as a view.
    options = f"type duckdb, read_only {read_only}"
    if not read_only:
        options += f", row_group_size {_GROUP_ROWS}"
    if not path.exists():
        options += f", block_size {_BLOCK_BYTES}"
    try:
        connection.execute(f"attach if not exists {quoted(path)} as {DATABASE} ({options})")
    except duckdb.Error as error:
        cause = str(error).replace(str(path), "")
        if "lock" in cause.split() or "file handle conflict" in cause:
            raise AskgradeError(
                f"Another program has {path} open{' for writing' * read_only}. "
                "Close it and try again. A client that opens it read-only is never in the way."
            ) from None
        if "not a valid DuckDB" in cause:
            raise AskgradeError(
                f"{path} is not a DuckDB file, so it cannot be the warehouse. "
                "Set ASKGRADE_WAREHOUSE to another name."
            ) from None
        raise AskgradeError(
            f"Cannot open {path}: {error}\nCheck the file, or set ASKGRADE_WAREHOUSE."
        ) from None
    connection.execute(f"use {DATABASE}")


def connect(path: Path, *, read_only: bool = True) -> duckdb.DuckDBPyConnection:
    """Open the file that is at this path now, even if an earlier one there is still open.

    A process loses its lock on a file as soon as it closes any handle on it. So all connections to
    one file share a DuckDB instance, which has one handle and lasts as long as any of them.
    """
    with _attaching:
        connection = duckdb.connect(f":memory:{file_state(path) or path}")
        try:
            attach(connection, path, read_only=read_only)
        except AskgradeError:
            connection.close()
            raise
    return connection


def read_rows(connection: duckdb.DuckDBPyConnection, table: str) -> list[dict[str, Any]]:
    """The rows of a small table, or none if there is no such table."""
    try:
        result = connection.execute(f"from {table}")
    except duckdb.CatalogException, duckdb.BinderException:
        return []
    names = [name for name, *_ in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def read_build(connection: duckdb.DuckDBPyConnection) -> dict[str, Any] | None:
    """The row of meta.build, or None in a file that holds no results."""
    build = next(iter(read_rows(connection, "meta.build")), {})
    if (version := build.get("format_version", 0)) > FORMAT_VERSION:
        raise AskgradeError(
            f"This warehouse has format version {version}, and this askgrade reads up to "
            f"{FORMAT_VERSION}. Upgrade askgrade, or set ASKGRADE_WAREHOUSE to another file."
        )
    return build if version else None


def upgrade_hint(build: dict[str, Any]) -> str:
    return (
        f"This warehouse has format version {build['format_version']}, and can still be read in "
        f"SQL. {BUILD_HINT} to upgrade it in place. That needs neither its dump nor its cache, and "
        "keeps its settings and your own tables."
    )


@contextmanager
def open_results(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """Read the last complete build. A later one can run, and be published, meanwhile."""
    if not path.exists():
        raise AskgradeError(_no_results(path, f"There is no warehouse at {path}."))
    with connect(path) as connection:
        build = read_build(connection)
        if build is None:
            raise AskgradeError(_no_results(path, f"{path} holds no askgrade results."))
        if build["format_version"] < FORMAT_VERSION:
            raise AskgradeError(upgrade_hint(build))
        yield connection


def require_risk_model(connection: duckdb.DuckDBPyConnection) -> None:
    [(reason,)] = connection.sql("select why_no_model from serving.release").fetchall()
    if reason:
        raise AskgradeError(reason)


def _no_results(path: Path, problem: str) -> str:
    from askgrade.build.attempt import unfinished_build

    return f"{problem} {unfinished_build(cache_of(path)) or f'{BUILD_HINT} first.'}"
