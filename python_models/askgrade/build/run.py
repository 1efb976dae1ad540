"""Runs `dbt build` from any folder, writing nothing but the warehouse and its cache."""

import json
import os
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from tqdm import tqdm

from askgrade.build.attempt import Attempt
from askgrade.build.failures import cause_of
from askgrade.build.settings import PASSED_SETTINGS, declared_settings
from askgrade.errors import AskgradeError
from askgrade.project import ROOT
from askgrade.warehouse import cache_of

_WRAPPING = ("Runtime Error", "Database Error")


def run_build(warehouse: Path, given: dict[str, Any]) -> list[str]:
    """Build the warehouse, with a progress bar on a terminal.

    Raises AskgradeError if nothing was published. Returns the failures of the user's own models.
    """
    scratch = _scratch_of(warehouse)
    try:
        scratch.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise AskgradeError(
            f"Cannot write {scratch}: {error}. Change ASKGRADE_WAREHOUSE."
        ) from None
    os.environ["ASKGRADE_WAREHOUSE"] = str(warehouse)
    # Other vars than the last run's would make dbt parse the whole project again.
    own = {name: given[name] for name in given.keys() & {*declared_settings(ROOT), "reset"}}
    others = {name: value for name, value in given.items() if name not in own}
    os.environ[PASSED_SETTINGS] = json.dumps(own)
    arguments = [
        "build",
        *folder_options(warehouse),
        "--log-level=none",
        "--log-level-file=info",
        "--no-write-json",
        # These check askgrade's code and not a site's data, so they are left to `dbt build`.
        "--exclude-resource-type=unit_test",
        f"--vars={json.dumps(others)}",
    ]

    with tqdm(desc="Starting", unit=" steps", leave=False, disable=None) as bar:

        def show(event: Any) -> None:
            if event.info.name == "LogStartLine":
                bar.total, bar.n = event.data.total, event.data.index - 1
                bar.set_description_str(event.data.node_info.node_name[:32].ljust(32))

        outcome: Any = dbtRunner(callbacks=[show]).invoke(arguments)
    DuckDBConnectionManager.close_all_connections()
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if outcome.exception:
        lines = [line.strip() for line in str(outcome.exception).splitlines()]
        raise AskgradeError("\n".join(line for line in lines if line not in _WRAPPING))
    if not outcome.success and (attempt := Attempt.read(cache_of(warehouse))):
        raise AskgradeError(
            f"{attempt.error or 'The build did not finish.'}\n"
            f"The warehouse is as it was. The full log is {scratch / 'dbt.log'}."
        )
    failed = [result for result in outcome.result if result.status in ("error", "fail")]
    return [cause_of(result.node.name, result.message) for result in failed]


def folder_options(warehouse: Path) -> list[str]:
    """The options that show dbt the project, and keep its own files in the warehouse's cache."""
    scratch = _scratch_of(warehouse)
    project = [f"--project-dir={ROOT}", f"--profiles-dir={ROOT}"]
    return [*project, f"--target-path={scratch}", f"--log-path={scratch}"]


def _scratch_of(warehouse: Path) -> Path:
    return cache_of(warehouse) / "dbt"
