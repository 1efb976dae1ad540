"""What the names of files and folders say about a dump. Nothing here opens a file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from askgrade.dump.columns import table_named
from askgrade.errors import AskgradeError

MAX_FOLDER_DEPTH = 2
_CACHE_SUFFIX = ".cache"
FORMS = "a site's .7z, a folder that holds Posts.xml, or a CSV or Parquet file of posts"

_HOST = re.compile(
    r"(?<![a-z0-9])(?:[a-z0-9]+\.)*"
    r"(?:(?:stack(?:exchange|overflow|apps)|serverfault|superuser|askubuntu)\.com|mathoverflow\.net)"
    r"(?![a-z0-9])",
    re.I,
)
_VOLUME = re.compile(r"([^.].*)\.(?:(?:7z|zip)\.\d{3}|z\d\d)", re.I)
_TABLE_FILE = re.compile(r"(.*?)(?: ?\(\d+\))?\.(xml|csv|tsv|parquet)(?:\.gz)?", re.I | re.S)


def host_in(names: Iterable[str]) -> str | None:
    """The Stack Exchange site that the last name to mention one mentions."""
    hosts = [host for name in names for host in _HOST.findall(name)]
    return hosts[-1].lower() if hosts else None


def is_archive(name: str) -> bool:
    return name.lower().endswith((".7z", ".zip")) and not name.startswith(".")


def split_archive_of(name: str) -> str | None:
    """The stem of the archive that a file such as `site.7z.001` is one volume of."""
    match = _VOLUME.fullmatch(name)
    return match[1] if match else None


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


def parts_folder(trail: Sequence[str]) -> tuple[str, tuple[str, ...]] | None:
    """The table and the folder of a Parquet part, such as `posts/2022.parquet`."""
    for depth in reversed(range(len(trail)) if format_of(trail[-1]) == "parquet" else []):
        # Spark keeps unfinished parts in `_temporary`.
        if trail[depth].startswith((".", "_")) or trail[depth].endswith(_CACHE_SUFFIX):
            break
        if depth and (table := _table_of_folder(trail[depth - 1])):
            return table, tuple(trail[:depth])
    return None


def _table_of_folder(name: str) -> str | None:
    return table_of(name.removesuffix(".parquet") + ".parquet")


def dump_files(dump: Path, cache: Path) -> list[Path]:
    """The files that may hold the dump's tables."""
    if not dump.exists():
        raise AskgradeError(f"There is no dump at {dump}. Name {FORMS}.")
    return sorted(set(_files_under(dump, cache, MAX_FOLDER_DEPTH))) if dump.is_dir() else [dump]


def _files_under(folder: Path, cache: Path, depth: int) -> Iterator[Path]:
    # The files in a warehouse's cache are named like tables too.
    if folder.suffix == _CACHE_SUFFIX or folder in (cache, cache / "load"):
        return
    entries = [path for path in folder.iterdir() if not path.name.startswith(".")]
    files = [
        path
        for path in entries
        if (table_of(path.name) or is_archive(path.name) or split_archive_of(path.name))
        and not path.is_dir()
    ]
    yield from files
    for path in filter(Path.is_dir, [folder, *entries]):
        if _table_of_folder(path.name):
            parts = filter(Path.is_file, path.rglob("*"))
            yield from (part for part in parts if parts_folder(part.relative_to(path.parent).parts))
        if path != folder and depth and not files:
            yield from _files_under(path, cache, depth - 1)
