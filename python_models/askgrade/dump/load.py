"""Loads a dump as Parquet files in the cache folder, and tells when it has changed."""

import errno
import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from askgrade.dump.download import is_url, local_copy, refresh
from askgrade.dump.layout import FORMS, dump_files, host_in
from askgrade.errors import AskgradeError

# Raise this when the same files would load as other values, so that warehouses load them again.
LOADER_VERSION = 2


def dump_name(dump: str) -> str:
    """The name under which a dump is remembered: its URL, or its absolute path."""
    if not dump.strip():
        raise AskgradeError(f"No dump is named. Name {FORMS}.")
    # Not resolve(): a link's own name may be the one that gives the site.
    return dump if is_url(dump) else os.path.normpath(Path(dump).expanduser().absolute())


def dump_fingerprint(dump: str, cache: Path) -> str:
    """A digest of the names, sizes and times of the dump's files. Nothing is read or fetched."""
    dump, cache = dump_name(dump), cache.absolute()
    with _reporting_os_errors(dump, cache):
        files = dump_files(_path_of(dump, cache), cache)
        state = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(json.dumps([LOADER_VERSION, dump, state]).encode()).hexdigest()[:16]


def load_dump(dump: str, cache: Path) -> pa.Table:
    """Write the dump's eight tables to `cache/load/TABLE.parquet`; return a row about each.

    `dump` is a path or an http(s) URL, which is fetched if it has no local copy.
    """
    dump, cache = dump_name(dump), cache.absolute()
    path, folder = _path_of(dump, cache), cache / "load"
    with _reporting_os_errors(dump, cache):
        if is_url(dump) and not path.exists():
            refresh(dump, cache / "downloads")
        shutil.rmtree(folder, ignore_errors=True)
        (scratch := folder / "scratch").mkdir(parents=True)
        try:
            return _load(dump, path, cache, scratch)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _path_of(dump: str, cache: Path) -> Path:
    return local_copy(dump, cache / "downloads") if is_url(dump) else Path(dump)


@contextmanager
def _reporting_os_errors(dump: str, cache: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise AskgradeError(
                f"The disk is full: {cache} cannot hold the dump's tables. "
                "Free some space, or keep the warehouse on a larger disk."
            ) from None
        raise AskgradeError(
            f"Cannot load {dump}: {error}. Check that path and its permissions."
        ) from None


def _load(dump: str, path: Path, cache: Path, scratch: Path) -> pa.Table:
    # Imported here, so that an unchanged dump does not pay for them.
    import pyarrow.parquet as pq

    from askgrade.dump.convert import convert
    from askgrade.dump.sources import find_sources

    fingerprint, files = dump_fingerprint(dump, cache), dump_files(path, cache)
    try:
        sources = find_sources(path, files, scratch)
        counts = convert(sources, cache / "load", scratch)
    except AskgradeError as error:
        if not is_url(dump):
            raise
        raise AskgradeError(f"{error}\nThe download is kept: delete {path} to repeat it.") from None
    if not counts["posts"]:
        raise AskgradeError(
            f"{sources['posts'][0].label} has no rows. Name a dump with posts in it."
        )
    with pq.ParquetFile(cache / "load" / "posts.parquet") as posts:
        licence = posts.read_row_group(0, ["ContentLicense"])[0][0].as_py()
    folder = path.stem if is_url(dump) else path.name if path.is_dir() else path.parent.name
    about = {
        "dump": dump,
        "site": host_in([folder, *sources["posts"][0].trail]) or folder,
        "is_synthetic": licence == "synthetic",
        "fingerprint": fingerprint,
    }
    names = {table: parts[0].name for table, parts in sources.items()}
    return pa.Table.from_pylist(
        [
            {"table_name": table, "source_file": names.get(table), "rows_read": rows} | about
            for table, rows in counts.items()
        ]
    )
