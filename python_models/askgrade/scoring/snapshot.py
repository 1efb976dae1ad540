"""A copy of the schema `serving` in the cache, which a scorer can keep open as long as it likes.

Holding the warehouse itself would lock out anyone who wants to write to it, and opening it for each
draft would take several times as long as scoring one.
"""

import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import local
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from askgrade.errors import AskgradeError
from askgrade.search.embeddings import Embeddings, embeddings_file, open_embeddings
from askgrade.search.index import SearchIndex, index_folder
from askgrade.search.opening import open_index
from askgrade.warehouse import (
    BUILD_HINT,
    DATABASE,
    cache_of,
    connect,
    file_state,
    open_results,
    quoted,
    read_rows,
    written_whole,
)

# The layouts of `serving` that this code reads. dbt_project/models/serving/release.sql writes the
# last, which added the encoder.
SERVING_VERSIONS = (2, 3)
OUTDATED = (
    "This warehouse was built by an askgrade that reads questions differently, so its model would "
    f"give wrong risks. {BUILD_HINT} to fit it again. That does not need the dump."
)


@dataclass(frozen=True)
class Snapshot:
    """All that scoring needs of one build. `release` is the row of serving.release."""

    warehouse_state: str | None
    release: dict[str, Any]
    index: SearchIndex
    embeddings: Embeddings | None
    _connection: DuckDBPyConnection
    _threads: local = field(default_factory=local)

    def cursor(self) -> DuckDBPyConnection:
        """This thread's own connection, which stays open."""
        if not hasattr(self._threads, "cursor"):
            self._threads.cursor = self._connection.cursor().execute(f"use {DATABASE}")
        return self._threads.cursor


def open_snapshot(warehouse: Path) -> Snapshot:
    """The snapshot of the published build. Whatever the cache lacks of it is made again."""
    state = file_state(warehouse)
    with open_results(warehouse) as connection:
        [release] = read_rows(connection, "serving.release") or [{}]
        if release.get("version") not in SERVING_VERSIONS:
            raise AskgradeError(OUTDATED)
        try:
            file, index, embeddings = prepare_snapshot(connection, cache_of(warehouse))
        except AskgradeError, OSError, duckdb.IOException:
            file, index, embeddings = prepare_snapshot(connection, Path(_spare_cache().name))
    return Snapshot(state, release, index, embeddings, connect(file))


def prepare_snapshot(
    connection: DuckDBPyConnection, cache: Path
) -> tuple[Path, SearchIndex, Embeddings | None]:
    """Make sure that the cache holds this warehouse's snapshot, search index and embeddings."""
    [release] = read_rows(connection, "serving.release")
    if not (file := _snapshot_file(cache, release)).exists():
        with written_whole(file) as part:
            _write_snapshot(connection, part)
    index = open_index(
        connection.table("serving.release"), lambda: connection.table("serving.documents"), cache
    )
    # A later build may delete the index's files.
    index.map_all()
    if not release.get("encoder"):
        return file, index, None
    return file, index, open_embeddings(connection.table("serving.embeddings"), index, cache)


def prune_snapshots(connection: DuckDBPyConnection, cache: Path) -> None:
    """Delete the snapshots, the indexes and the embeddings that are not this warehouse's."""
    for release in read_rows(connection, "serving.release"):
        kept = {_snapshot_file(cache, release), index_folder(cache, release["fingerprint"])}
        if release.get("encoder"):
            kept.add(embeddings_file(connection.table("serving.embeddings"), cache))
        for folder in ("serving", "search", "embeddings"):
            for other in set((cache / folder).glob("*")) - kept:
                with suppress(OSError):
                    shutil.rmtree(other) if other.is_dir() else other.unlink()


def _snapshot_file(cache: Path, release: dict[str, Any]) -> Path:
    return cache / "serving" / f"{release['snapshot_id']}.duckdb"


def _write_snapshot(connection: DuckDBPyConnection, file: Path) -> None:
    name = file.name
    statements = connection.sql(
        f"""
        select format('create table {name}.serving.{{0}} as from serving.{{0}}', table_name)
        from information_schema.tables
        where table_catalog = '{DATABASE}' and table_schema = 'serving'
            and table_name not in ('documents', 'embeddings')
        union all
        select format(
            'create macro {name}.serving.{{}}({{}}) as table {{}}',
            function_name, array_to_string(parameters, ', '), macro_definition
        )
        from duckdb_functions() where database_name = '{DATABASE}' and schema_name = 'serving'
        """
    ).fetchall()
    # The oldest storage version has no zstd, which is slow to read single rows from.
    connection.execute(f"attach {quoted(file)} as {name} (storage_version 'v1.0.0')")
    try:
        connection.execute(f"create schema {name}.serving")
        for (statement,) in statements:
            connection.execute(statement)
        connection.execute(f"checkpoint {name}")
    finally:
        connection.execute(f"detach {name}")


@cache
def _spare_cache() -> TemporaryDirectory[str]:
    """Stands in, while this process lasts, for a cache that cannot be written."""
    return TemporaryDirectory(prefix="askgrade-")
