"""The dbt-duckdb plugin that profiles.yml names. It decides which file dbt works on."""

import json
import os
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.factory import get_adapter_by_type
from dbt.flags import get_flags
from dbt_common.events.contextvars import get_node_info
from dbt_common.events.event_manager_client import add_callback_to_manager
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from askgrade.build.failures import cause_of
from askgrade.build.settings import PASSED_SETTINGS, Settings, stored_settings
from askgrade.build.transaction import Outcome, Transaction
from askgrade.errors import AskgradeError
from askgrade.heap import collect_garbage_seldom, release_memory, share_heaps
from askgrade.progress import CANCELLED
from askgrade.warehouse import DATABASE, attach, cache_of, quoted, warehouse_path

_BUILDING = ("build", "run", "seed", "snapshot")
_WRITING_DIRECTLY = ("run-operation", "clone")
_SELECTING = ("SELECT", "EXCLUDE", "SELECTOR", "RESOURCE_TYPES")
# Shorter texts than DuckDB's default of 4,096 characters are worth compressing: most posts are.
_COMPRESSED_FROM = 64


class Plugin(BasePlugin):
    """Attaches a working copy for the commands that build, and the warehouse itself for others."""

    _refusal: str | None = None
    _transaction: Transaction | None = None
    _follows_python = False

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        # dbt tries again for each schema. It gets the same answer without the same work.
        if not self._refusal:
            try:
                self._open(conn.cursor(), get_flags())
            except (AskgradeError, OSError, duckdb.Error) as error:
                self._refusal = self._fail("load", error)
                self._end()
        if self._refusal:
            raise DbtRuntimeError(self._refusal)
        # The macros in macros/build/ call these.
        conn.create_function("finish_build", self._finish, side_effects=True)
        conn.create_function("build_facts", self._facts, side_effects=True)

    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        cursor.execute(f"use {DATABASE}")
        # Each model gets a new cursor. A Python model needs the memory that DuckDB's cache holds,
        # and leaves its own behind.
        is_python = get_node_info().get("node_path", "").endswith(".py")
        if is_python or self._follows_python:
            release_memory(cursor)
        self._follows_python = is_python

    def _open(self, connection: DuckDBPyConnection, flags: Any) -> None:
        warehouse = warehouse_path()
        given = json.loads(os.environ.get(PASSED_SETTINGS, "{}")) | flags.VARS
        self._settings = settings = Settings(Path(flags.PROJECT_DIR or "."), given)
        if flags.WHICH not in _BUILDING:
            writes = flags.WHICH in _WRITING_DIRECTLY or getattr(flags, "STORE_FAILURES", False)
            if warehouse.exists():
                attach(connection, warehouse, read_only=not writes)
            self._given = settings.given_over(stored_settings(connection))
            return
        if getattr(flags, "EMPTY", False) or getattr(flags, "SAMPLE", None):
            raise AskgradeError("--empty and --sample would wipe the results. Leave them out.")
        share_heaps()
        collect_garbage_seldom()
        CANCELLED.clear()
        add_callback_to_manager(_note_cancellation)
        connection.execute(f"set temp_directory = {quoted(cache_of(warehouse) / 'spill')}")
        connection.execute(f"set zstd_min_string_length = {_COMPRESSED_FROM}")
        connection.execute("set write_buffer_row_group_count = 1")
        connection.execute(f"create macro cache_folder() as {quoted(cache_of(warehouse))}")
        is_selection = _is_selection(flags)
        self._transaction = Transaction(warehouse, settings, is_selection=is_selection)
        self._transaction.begin(connection, get_adapter_by_type("duckdb").get_macro_resolver())
        self._given = stored_settings(connection)

    def _facts(self) -> str:
        """Returns JSON, which the macro `build_facts` describes."""
        names = self._settings.values(self._given)
        return json.dumps(
            {
                "settings": {name: self._settings.literal(name, self._given) for name in names},
                "given": list(self._given),
                "code_digests": self._transaction.nodes.code_digests if self._transaction else {},
            }
        )

    def _finish(self, outcomes: str) -> str:
        """Returns JSON: a `warning` if the run was not published, or an `error` in publishing."""
        if self._transaction is None:
            return "{}"
        try:
            reason = self._transaction.finish([Outcome(*row) for row in json.loads(outcomes)])
            return json.dumps({"warning": reason and f"Nothing was published, because {reason}"})
        except (AskgradeError, OSError, duckdb.Error) as error:
            return json.dumps({"error": self._fail("publish", error)})
        finally:
            self._end()

    def _fail(self, step: str, error: Exception) -> str:
        cause = str(error) if isinstance(error, AskgradeError) else cause_of(step, str(error))
        if self._transaction:
            self._transaction.fail(cause)
        return cause

    def _end(self) -> None:
        if self._transaction:
            self._transaction.close()
        self._transaction = None


def _is_selection(flags: Any) -> bool:
    """Whether the run may leave out some of askgrade's models or their data tests."""
    excluded = set(getattr(flags, "EXCLUDE_RESOURCE_TYPES", None) or ()) - {"unit_test"}
    chosen = any(getattr(flags, name, ()) for name in _SELECTING)
    return flags.WHICH == "snapshot" or chosen or bool(excluded)


def _note_cancellation(event: Any) -> None:
    if event.info.name == "LogCancelLine":
        CANCELLED.set()
