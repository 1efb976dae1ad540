"""Runs `dbt build` from any folder, writing nothing but the warehouse and its cache."""

import json
import os
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from tqdm import tqdm

from askgrade.build.guards import prepare_folder
from askgrade.build.settings import resolve_settings
from askgrade.errors import AskgradeError
from askgrade.project import ROOT
from askgrade.warehouse import cache_of

_ERROR_PREFIX = f"{AskgradeError.__module__}.{AskgradeError.__name__}: "
_REMEDIES = {
    "Out of Memory": "Build again with a higher memory_limit, such as --set memory_limit=16GiB.",
    "No space left on device": "Make room beside the warehouse, and build again.",
}


def run_build(warehouse: Path, dump: str | None, settings: dict[str, Any]) -> None:
    """Build the warehouse, with a progress bar on a terminal. Raises AskgradeError on failure."""
    resolve_settings(ROOT, settings)
    prepare_folder(warehouse)
    scratch = cache_of(warehouse) / "dbt"
    os.environ["ASKGRADE_WAREHOUSE"] = str(warehouse)
    if dump:
        settings = settings | {"dump": dump}
    folders = {
        "project-dir": ROOT,
        "profiles-dir": ROOT,
        "target-path": scratch,
        "log-path": scratch,
    }
    arguments = [
        "build",
        "--log-level=none",
        "--log-level-file=info",
        "--no-write-json",
        "--vars",
        json.dumps(settings),
    ]

    with tqdm(desc="Starting", unit=" steps", leave=False, disable=None) as bar:

        def show(event: Any) -> None:
            if event.info.name == "LogStartLine":
                bar.total, bar.n = event.data.total, event.data.index - 1
                bar.set_description_str(event.data.node_info.node_name[:32].ljust(32))

        outcome: Any = dbtRunner(callbacks=[show]).invoke(
            arguments + [f"--{name}={path}" for name, path in folders.items()]
        )
    DuckDBConnectionManager.close_all_connections()
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if not outcome.success:
        raise AskgradeError(_cause(outcome, scratch / "dbt.log"))


def _cause(outcome: Any, log: Path) -> str:
    """The first error, without dbt's wrapping."""
    if outcome.exception:
        lines = [line.strip() for line in str(outcome.exception).splitlines()]
        return "\n".join(line for line in lines if line not in ("Runtime Error", "Database Error"))
    failed = next(result for result in outcome.result if result.status in ("error", "fail"))
    if _ERROR_PREFIX in failed.message:
        message = failed.message.rpartition(_ERROR_PREFIX)[2]
        return "\n".join(line.strip() for line in message.strip().splitlines())
    for sign, remedy in _REMEDIES.items():
        if sign in failed.message:
            return f"The step {failed.node.name} failed: {sign}. {remedy} The full log is {log}."
    last_lines = "\n".join(failed.message.strip().splitlines()[-3:])
    return f"The step {failed.node.name} failed:\n{last_lines}\nThe full log is {log}."
