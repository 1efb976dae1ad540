"""The stamp that a whole build leaves in the cache, by which the next can tell that it is needless.

Like make, it goes by the files' sizes and times. It errs only towards building.
"""

from pathlib import Path

from askgrade.build.nodes import digest, package_versions
from askgrade.build.settings import Settings
from askgrade.live.journal import journal_of
from askgrade.project import PACKAGE
from askgrade.warehouse import cache_of, file_state

_STAMP = "last-build"


class Stamp:
    """The state of the code and of the journal, as they are when this is made."""

    def __init__(self, warehouse: Path, settings: Settings) -> None:
        self._warehouse, self._file = warehouse, cache_of(warehouse) / _STAMP
        journal = journal_of(warehouse)
        files = [
            *settings.root.glob("*.yml"),
            *(settings.root / "dbt_project").rglob("*.*"),
            *PACKAGE.rglob("*.py"),
            journal,
            journal.with_name(f"{journal.name}-wal"),
        ]
        states = {str(file.absolute()): file_state(file) for file in files}
        self._inputs = digest(states, settings.other_vars, package_versions())

    def leave(self) -> None:
        """Note that the warehouse, as it is now, was built from these."""
        self._file.write_text(self._text())

    def was_left(self) -> bool:
        return self._file.exists() and self._file.read_text() == self._text()

    def _text(self) -> str:
        return f"{self._inputs} {file_state(self._warehouse)}"
