"""The dbt-duckdb plugin that profiles.yml names. dbt calls it before any hook or model."""

import glob
import os
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from askgrade.build.guards import claim_warehouse
from askgrade.build.memory import duckdb_limits, release_memory, share_heaps
from askgrade.build.settings import resolve_settings
from askgrade.errors import AskgradeError
from askgrade.parallel import use_cluster
from askgrade.project import code_digest
from askgrade.warehouse import FORMAT_VERSION, cache_of, read_build, warehouse_path


class Plugin(BasePlugin):
    """Checks the settings and the file, and tells the models where things are."""

    _refusal: str | None = None

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        # dbt tries again for each schema. It gets the same answer without the same wait.
        if self._refusal:
            raise DbtRuntimeError(self._refusal)
        share_heaps()
        flags: Any = get_flags()
        root = Path(flags.PROJECT_DIR or ".")
        warehouse = warehouse_path(creds.path)
        cache = cache_of(warehouse)
        try:
            if getattr(flags, "EMPTY", False) or getattr(flags, "SAMPLE", None):
                raise AskgradeError("--empty and --sample would wipe the results. Leave them out.")
            settings = resolve_settings(root, flags.VARS)
            config |= duckdb_limits(settings["memory_limit"])
            config["temp_directory"] = str(cache / "spill")
            use_cluster(settings["dask_scheduler"])
            # dbt's own connection joins this one, so no other program can slip in between.
            self._claim = claim_warehouse(warehouse, config)
        except AskgradeError as error:
            self._refusal = str(error)
            raise DbtRuntimeError(self._refusal) from None

        last_dump = (read_build(self._claim) or {}).get("dump")
        self._variables = {
            "dump": str(settings["dump"] or os.environ.get("ASKGRADE_DUMP") or last_dump or ""),
            "cache_folder": str(cache),
            "load_folder": glob.escape(str(cache / "load")),
            "code_digest": code_digest(root),
            "duckdb_memory": config["memory_limit"],
            "format_version": str(FORMAT_VERSION),
        }

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        self._claim.close()

    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        for name, value in self._variables.items():
            cursor.execute(f"set variable {name} = ?", [value])
        # Each model gets a new cursor.
        release_memory(cursor)
