"""Loads the dump that the user named, or the synthetic community in its place."""

from pathlib import Path

import pyarrow as pa

from askgrade.dump.load import load_dump
from askgrade.project import PACKAGE, digest_files
from askgrade.synthetic.community import synthesize

SYNTHETIC = "synthetic"


def load_source(dump: str, cache: Path) -> pa.Table:
    """Load `dump`. An empty name or the word `synthetic` stands for the synthetic community."""
    if dump and (dump != SYNTHETIC or Path(dump).exists()):
        return load_dump(dump, cache)
    folder = cache / SYNTHETIC
    stamp = cache / f"{SYNTHETIC}-{digest_files((PACKAGE / 'synthetic').glob('*.py'))[:16]}"
    if not (stamp.exists() and folder.exists()):
        stamp.unlink(missing_ok=True)
        synthesize(folder)
        stamp.touch()
    tables = load_dump(str(folder), cache)
    # The cache can be deleted, so its path is not the one to remember.
    return tables.drop_columns("dump").append_column("dump", pa.repeat(SYNTHETIC, len(tables)))
