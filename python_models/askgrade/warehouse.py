"""Finds and opens the warehouse file."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from askgrade.errors import AskgradeError

FORMAT_VERSION = 1
BUILD_HINT = "Run `askgrade build` (or `dbt build`)"


class WarehouseBusyError(AskgradeError):
    """Another program has the file open."""


def warehouse_path(path: str | Path | None = None) -> Path:
    """The given file, else the one that ASKGRADE_WAREHOUSE names, else askgrade.duckdb."""
    return Path(path or os.environ.get("ASKGRADE_WAREHOUSE", "askgrade.duckdb")).absolute()


def cache_of(warehouse: Path) -> Path:
    """The folder beside a warehouse that holds all that can be made again."""
    return warehouse.with_name(f"{warehouse.name}.cache")


def connect(
    path: Path, *, read_only: bool, patience: float = 0, config: dict[str, Any] | None = None
) -> duckdb.DuckDBPyConnection:
    """Open a DuckDB file, waiting up to `patience` seconds for another program to let go."""
    if path.exists() and not _is_duckdb_file(path):
        raise AskgradeError(
            f"{path} is not a DuckDB file, so it cannot be the warehouse. "
            "Set ASKGRADE_WAREHOUSE to another name."
        )
    deadline = time.monotonic() + patience
    while True:
        try:
            return duckdb.connect(path, read_only=read_only, config=config or {})
        except duckdb.Error as error:
            if "lock" not in str(error).replace(str(path), "").split():
                raise AskgradeError(
                    f"Cannot open {path}: {error}\nCheck the file, or set ASKGRADE_WAREHOUSE."
                ) from None
            if time.monotonic() >= deadline:
                raise WarehouseBusyError(
                    f"Another program holds {path}: a running build, or an open DuckDB session. "
                    "Wait for it or close it, then try again."
                ) from None
            time.sleep(0.05)


def read_build(connection: duckdb.DuckDBPyConnection) -> dict[str, Any] | None:
    """The row of meta.build, or None in a file that no build has touched."""
    try:
        [build] = connection.sql("from meta.build").to_arrow_table().to_pylist()
        version = build["format_version"]
    except (duckdb.CatalogException, KeyError, ValueError):
        return None
    if version > FORMAT_VERSION:
        raise AskgradeError(
            f"This warehouse has format version {version}, and this askgrade reads up to "
            f"{FORMAT_VERSION}. Upgrade askgrade, or set ASKGRADE_WAREHOUSE to another file."
        )
    return dict(build)


@contextmanager
def open_results(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """Open a warehouse for reading, provided that all of its tables come from one build.

    An open connection keeps builds out, so hold it for no longer than the work takes.
    """
    if not path.exists():
        raise AskgradeError(f"There is no warehouse at {path}. {BUILD_HINT} to make one.")
    with connect(path, read_only=True) as connection:
        build = read_build(connection)
        if build is None:
            raise AskgradeError(f"{path} holds no askgrade results. {BUILD_HINT} to add them.")
        if build["status"] != "complete":
            raise AskgradeError(_unfinished(build))
        yield connection


def require_risk_model(connection: duckdb.DuckDBPyConnection) -> None:
    query = "select reason from studies.experiments where name = 'risk' and status = 'skipped'"
    for (reason,) in connection.sql(query).fetchall():
        raise AskgradeError(f"This warehouse has no risk model. {reason}")


def _unfinished(build: dict[str, Any]) -> str:
    # A build that is still running holds the file, so `running` here means that it was stopped.
    cause = {
        "running": "was stopped before it finished",
        "partial": "ran only some of the models",
        "failed": f"failed ({build['last_error']})",
    }[build["status"]]
    return (
        f"The last build {cause}. {BUILD_HINT} with the same settings as before to finish it. "
        "Completed steps are reused."
    )


def _is_duckdb_file(path: Path) -> bool:
    # DuckDB would open a CSV or Parquet file too, as a view in a database that is never saved.
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"
