"""Decides whether a build may write to a file, before anything in it changes."""

from pathlib import Path
from typing import Any

import duckdb

from askgrade.errors import AskgradeError
from askgrade.warehouse import cache_of, connect, read_build

SCHEMAS = ("raw", "meta", "staging", "intermediate", "marts", "studies")
_RESERVED = (*SCHEMAS, "main", "system", "temp", "information_schema", "pg_catalog")
# Long enough for a dashboard page or a batch of drafts to finish with the file.
_PATIENCE_SECONDS = 10


def prepare_folder(path: Path) -> None:
    """Check the warehouse's name, and make its folder and its cache folder."""
    name = path.name.split(".")[0]
    if not name or name.lower() in _RESERVED or set(path.name) & set("'\"#?\\"):
        raise AskgradeError(
            f"The warehouse cannot be named {path.name}: DuckDB needs a name that has no quote, "
            f"#, ? or backslash and is none of {', '.join(_RESERVED)}. Change ASKGRADE_WAREHOUSE."
        )
    try:
        cache_of(path).mkdir(parents=True, exist_ok=True)
        # A build that was killed as it began leaves an empty file, which DuckDB refuses.
        if path.is_file() and path.stat().st_size == 0:
            path.unlink()
    except OSError as error:
        raise AskgradeError(f"Cannot create {path}: {error}. Change ASKGRADE_WAREHOUSE.") from None


def claim_warehouse(path: Path, config: dict[str, Any]) -> duckdb.DuckDBPyConnection:
    """Take the file's write lock, unless building there would fail or harm something."""
    prepare_folder(path)
    connection = connect(path, read_only=False, patience=_PATIENCE_SECONDS, config=config)
    try:
        if read_build(connection) is None:
            _refuse_foreign_tables(connection, path)
    except AskgradeError:
        connection.execute("pragma disable_checkpoint_on_shutdown").close()
        raise
    return connection


def _refuse_foreign_tables(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    taken = connection.execute(
        """
        select concat(table_schema, '.', table_name) from information_schema.tables
        where list_contains(?, table_schema) order by all
        """,
        [list(SCHEMAS)],
    ).fetchone()
    if taken:
        raise AskgradeError(
            f"{path} is not an askgrade warehouse, and a build could overwrite its tables, such "
            f"as {taken[0]}. Set ASKGRADE_WAREHOUSE to another file."
        )
