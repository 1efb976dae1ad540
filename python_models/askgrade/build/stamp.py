"""The stamp that a whole build leaves in the cache, by which the next can tell that it is needless.

Like make, it goes by the files' sizes and times. It errs only towards building.
"""

from pathlib import Path

from askgrade.build.nodes import PYTHON_PACKAGES, SQL_PACKAGES, digest, versions_of
from askgrade.build.settings import Settings
from askgrade.live.journal import journal_of
from askgrade.project import PACKAGE
from askgrade.warehouse import cache_of, file_state

_STAMP = "last-build"


class Stamp:
    """The state of the code and of the journal, as they are when this is made."""

    def __init__(self, warehouse: Path, settings: Settings) -> None:
        self._warehouse, self._file = warehouse, cache_of(warehouse) / _STAMP
        files = [
            *settings.root.glob("*.yml"),
            *(settings.root / "dbt_project").rglob("*.*"),
            *PACKAGE.rglob("*.py"),
            journal_of(warehouse),
        ]
        states = {str(file.absolute()): file_state(file) for file in files}
        versions = versions_of(SQL_PACKAGES + PYTHON_PACKAGES)
        self._inputs = digest(states, settings.other_vars, versions)

    def leave(self) -> None:
        """Note that the warehouse, as it is now, was built from these."""
        self._file.write_text(self._text())

    def was_left(self) -> bool:
        return self._file.exists() and self._file.read_text() == self._text()

    def _text(self) -> str:
        return f"{self._inputs} {file_state(self._warehouse)}"
