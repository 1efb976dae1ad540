"""The note that a build leaves in the cache from its start until it is published."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from filelock import BaseFileLock

_NOTE = "unfinished-build.json"


@dataclass
class Attempt:
    """What a build was asked for, and why it failed.

    `copy_of` is the state of the warehouse that the working copy was made from. It is None while
    that copy is not fit to be resumed.
    """

    dump: str | None = None
    given: dict[str, Any] = field(default_factory=dict)
    copy_of: str | None = None
    error: str | None = None

    @classmethod
    def read(cls, cache: Path) -> Attempt | None:
        try:
            return cls(**json.loads((cache / _NOTE).read_bytes()))
        except OSError, ValueError, TypeError:
            return None

    def write(self, cache: Path) -> None:
        draft = cache / f"{_NOTE}.new"
        draft.write_text(json.dumps(asdict(self)))
        draft.replace(cache / _NOTE)

    @staticmethod
    def forget(cache: Path) -> None:
        (cache / _NOTE).unlink(missing_ok=True)


def build_lock(cache: Path) -> BaseFileLock:
    """The lock that a build holds while it runs. The system lets go of it after a kill."""
    # Imported here, because readers seldom need it.
    from filelock import FileLock

    return FileLock(cache / "build.lock", thread_local=False)


def unfinished_build(cache: Path) -> str | None:
    """A sentence about the latest build, if it is running, failed or was stopped."""
    if (attempt := Attempt.read(cache)) is None:
        return None
    if attempt.error:
        return f"The latest build failed: {' '.join(attempt.error.split())}"
    with suppress(OSError):
        try:
            build_lock(cache).acquire(blocking=False).lock.release()
        except TimeoutError:
            return "A build is running."
    # It may have been published since its note was read.
    if Attempt.read(cache) is None:
        return None
    return "The latest build was stopped before it finished. `askgrade build` resumes it."
