"""Where the dbt project and the dashboard are, in a checkout or in an installed wheel."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).parent
_BUNDLED = PACKAGE / "_project"
ROOT = _BUNDLED if _BUNDLED.is_dir() else PACKAGE.parents[1]


def digest_files(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()
