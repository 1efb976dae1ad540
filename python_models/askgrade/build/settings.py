"""The settings: their types and ranges, as meta.build declares them, and which ones hold."""

import difflib
import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from duckdb import DuckDBPyConnection

from askgrade.errors import AskgradeError
from askgrade.warehouse import quoted, read_rows

# The environment variable in which `askgrade build` hands its settings to the plugin, as JSON.
PASSED_SETTINGS = "_ASKGRADE_SETTINGS"
_UNITS = {"MB": 10**6, "GB": 10**9, "TB": 10**12, "MIB": 2**20, "GIB": 2**30, "TIB": 2**40}
_KINDS = {
    "bigint": "a whole number",
    "bigint[]": "a list of different whole numbers, each",
    "double": "a number",
    "varchar": "text",
}


@dataclass(frozen=True)
class Setting:
    name: str
    default: Any
    data_type: str
    description: str
    limits: tuple[float, float] | None

    def check(self, value: Any) -> None:
        if not self._allows(value):
            limits = " from {:,} to {:,}".format(*self.limits) if self.limits else ""
            raise AskgradeError(
                f"The setting {self.name} must be {_KINDS[self.data_type]}{limits}, not {value!r}."
            )

    def _allows(self, value: Any) -> bool:
        if self.limits is None:
            return value is None or type(value) in (str, int)
        low, high = self.limits
        is_list = self.data_type.endswith("[]")
        numbers = value if is_list and isinstance(value, list) else [value]
        types = (int, float) if self.data_type == "double" else (int,)
        return (
            is_list == isinstance(value, list)
            and all(type(number) in types and low <= number <= high for number in numbers)
            and 0 < len(numbers) == len(set(numbers))
        )


def declared_settings(root: Path) -> dict[str, Setting]:
    """The settings of the dbt project in `root`, by name."""
    defaults = _project_vars(root)
    [build] = _read_yaml(root / "dbt_project/models/meta/build.yml")["models"]
    return {
        column["name"]: Setting(
            column["name"],
            defaults[column["name"]],
            column["data_type"],
            column["description"].strip(),
            column.get("config", {}).get("meta", {}).get("limits"),
        )
        for column in build["columns"]
        if column["name"] in defaults
    }


class Settings:
    """What one run of dbt was given as vars, checked against the project in `root`.

    A setting that was given holds until it is given again. Null or an empty text forgets one, and
    `reset` all.
    """

    def __init__(self, root: Path, given: dict[str, Any]) -> None:
        self.root, self.declared = root, declared_settings(root)
        project = _project_vars(root)
        for name in given.keys() - project.keys():
            guesses = difflib.get_close_matches(name, project, n=1)
            hint = f"Use one of: {', '.join(self.declared)}."
            raise AskgradeError(
                f"There is no setting named {name}. "
                + (f"Did you mean {guesses[0]}?" if guesses else hint)
            )
        variables = project | given
        self._resets = variables.pop("reset", False) is True
        self.other_vars = {name: variables[name] for name in variables.keys() - self.declared}
        self._given = {name: given[name] for name in given.keys() & self.declared}
        values = self.values(self.given_over({}))
        for name, setting in self.declared.items():
            setting.check(values.get(name, variables[name]))
        if values["memory_limit"] is not None:
            memory_bytes(values["memory_limit"])
        self.dump = str(variables["dump"] or "") or os.environ.get("ASKGRADE_DUMP")

    def given_over(self, held: dict[str, Any]) -> dict[str, Any]:
        """All the settings that were given: now, or earlier and still held."""
        given = ({} if self._resets else held) | self._given
        return {
            name: given[name]
            for name in self.declared
            if name != "dump" and given.get(name) not in (None, "")
        }

    def values(self, given: dict[str, Any]) -> dict[str, Any]:
        """Every setting but `dump`, with the project's default where none is given."""
        return {n: given.get(n, s.default) for n, s in self.declared.items() if n != "dump"}

    def literal(self, name: str, given: dict[str, Any]) -> str:
        """A setting's value in SQL."""
        value = self.values(given)[name]
        text = "null" if value is None else quoted(value)
        return f"{text}::{self.declared[name].data_type}"

    def store(self, connection: DuckDBPyConnection, given: dict[str, Any]) -> None:
        """Write the one row of raw.settings, where they hold for later builds."""
        columns = ", ".join(f"{self.literal(name, given)} as {name}" for name in self.values(given))
        connection.execute(
            f"create or replace table raw.settings as select {columns}, ?::varchar[] as given",
            [list(given)],
        )


def stored_settings(connection: DuckDBPyConnection) -> dict[str, Any]:
    """The settings that the warehouse holds as given."""
    return {
        name: row[name] for row in read_rows(connection, "raw.settings") for name in row["given"]
    }


def parse_assignments(root: Path, assignments: Iterable[str]) -> dict[str, Any]:
    """Read NAME=VALUE pairs. A text setting stays text, even if it is `no` or `1.10`.

    With no value, the setting goes back to its default.
    """
    declared, given = declared_settings(root), {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise AskgradeError(f"--set takes NAME=VALUE, such as seed=1, not {assignment!r}.")
        data_type = declared[name].data_type if name in declared else "varchar"
        as_json = f"[{value.strip('[]')}]" if data_type.endswith("[]") else value
        given[name] = value or None
        if value and data_type != "varchar":
            with suppress(ValueError):
                given[name] = json.loads(as_json)
    return given


def memory_bytes(limit: str) -> int:
    """Read a size such as 2GiB."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([MGT]I?B)", str(limit).upper())
    size = int(float(match[1]) * _UNITS[match[2]]) if match else 0
    if size < _UNITS["GB"]:
        raise AskgradeError(
            f"The setting memory_limit must be a size of 1GB or more, such as 8GiB, not {limit!r}."
        )
    return size


def _project_vars(root: Path) -> dict[str, Any]:
    return dict(_read_yaml(root / "dbt_project.yml")["vars"])


def _read_yaml(path: Path) -> Any:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)
