"""What the names of files and folders say about a dump. Nothing here opens a file."""

import re
from collections.abc import Iterable
from pathlib import Path

from askgrade.dump.columns import table_named
from askgrade.errors import AskgradeError

MAX_FOLDER_DEPTH = 2
FORMS = "a site's .7z, a folder that holds Posts.xml, or a CSV or Parquet file of posts"

_HOST = re.compile(r"(?<![a-z0-9])(?:[a-z0-9]+\.)+(?:com|net)(?![a-z0-9])", re.I)
_TABLE_FILE = re.compile(r"(.*?)(?: ?\(\d+\))?\.(xml|csv|tsv|parquet)(?:\.gz)?", re.I | re.S)


def host_in(names: Iterable[str]) -> str | None:
    """The site that the last name to mention one mentions."""
    hosts = [host for name in names for host in _HOST.findall(name)]
    return hosts[-1].lower() if hosts else None


def is_archive(name: str) -> bool:
    return name.lower().endswith((".7z", ".zip")) and not name.startswith(".")


def format_of(name: str) -> str | None:
    """`xml`, `csv`, `tsv` or `parquet`, gzipped or not."""
    match = _TABLE_FILE.fullmatch(name)
    return match[2].lower() if match else None


def table_of(name: str) -> str | None:
    """The table that a file is named for."""
    match = _TABLE_FILE.fullmatch(name)
    if not match or name.startswith("."):
        return None
    stem = _HOST.sub("", match[1])
    return "posts" if stem.lower() == "queryresults" else table_named(stem)


def dump_files(dump: Path, cache: Path) -> list[Path]:
    """The files that may hold the dump's tables."""
    if not dump.exists():
        raise AskgradeError(f"There is no dump at {dump}. Name {FORMS}.")
    return _files_under(dump, cache, MAX_FOLDER_DEPTH) if dump.is_dir() else [dump]


def _files_under(folder: Path, cache: Path, depth: int) -> list[Path]:
    # The files in a warehouse's cache are named like tables too.
    if folder.suffix == ".cache" or folder in (cache, cache / "load"):
        return []
    entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    files = [p for p in entries if (table_of(p.name) or is_archive(p.name)) and not p.is_dir()]
    if files or depth == 0:
        return files
    return [file for p in entries if p.is_dir() for file in _files_under(p, cache, depth - 1)]
