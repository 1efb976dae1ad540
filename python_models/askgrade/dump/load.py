"""Loads a dump into the cache folder, all of it or nothing, and only when it has changed."""

import errno
import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from askgrade.dump.columns import TABLES
from askgrade.dump.download import is_url, local_copy, refresh
from askgrade.dump.layout import FORMS, dump_files, host_in
from askgrade.errors import AskgradeError

# Raise this when the same files would load as other values, so that warehouses load them again.
LOADER_VERSION = 2

REPORT = pa.schema(
    {
        "table_name": pa.string(),
        "source_file": pa.string(),
        "rows_read": pa.int64(),
        "dump": pa.string(),
        "site": pa.string(),
        "is_synthetic": pa.bool_(),
        "fingerprint": pa.string(),
    }
)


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

    `dump` is a path or an http(s) URL, which is fetched if it has no local copy. A load that
    fails leaves the earlier one as it was.
    """
    dump, cache = dump_name(dump), cache.absolute()
    path, scratch = _path_of(dump, cache), cache / "load.partial"
    with _reporting_os_errors(dump, cache):
        if is_url(dump) and not path.exists():
            refresh(dump, cache / "downloads")
        shutil.rmtree(scratch, ignore_errors=True)
        fingerprint = dump_fingerprint(dump, cache)
        try:
            rows = _earlier_report(cache, fingerprint)
            if rows is None:
                rows = _load(dump, path, dump_files(path, cache), scratch)
                rows = [row | {"dump": dump, "fingerprint": fingerprint} for row in rows]
                _publish(rows, scratch, cache)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    return pa.Table.from_pylist(rows, REPORT)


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


def _file_sizes(folder: Path) -> list[int]:
    return [(folder / f"{table}.parquet").stat().st_size for table in TABLES]


def _earlier_report(cache: Path, fingerprint: str) -> list[dict[str, Any]] | None:
    try:
        receipt = json.loads((cache / "load.json").read_text())
        is_whole = receipt["sizes"] == _file_sizes(cache / "load")
        is_current = receipt["rows"][0]["fingerprint"] == fingerprint
    except (OSError, ValueError, LookupError):
        return None
    return receipt["rows"] if is_whole and is_current else None


def _load(dump: str, path: Path, files: list[Path], scratch: Path) -> list[dict[str, Any]]:
    # Imported here, so that an unchanged dump does not pay for them.
    import pyarrow.parquet as pq

    from askgrade.dump.convert import convert
    from askgrade.dump.sources import find_sources

    (scratch / "load").mkdir(parents=True)
    try:
        sources = find_sources(path, files, scratch)
        counts = convert(sources, scratch / "load", scratch)
    except AskgradeError as error:
        if not is_url(dump):
            raise
        raise AskgradeError(f"{error}\nThe download is kept: delete {path} to repeat it.") from None
    if not counts["posts"]:
        raise AskgradeError(
            f"{sources['posts'][0].label} has no rows. Name a dump with posts in it."
        )
    with pq.ParquetFile(scratch / "load" / "posts.parquet") as posts:
        licence = posts.read_row_group(0, ["ContentLicense"])[0][0].as_py()
    folder = path.stem if is_url(dump) else path.name if path.is_dir() else path.parent.name
    return [
        {
            "table_name": table,
            "source_file": sources[table][0].name if table in sources else None,
            "rows_read": counts[table],
            "site": host_in([folder, *sources["posts"][0].trail]) or folder,
            "is_synthetic": licence == "synthetic",
        }
        for table in TABLES
    ]


def _publish(rows: list[dict[str, Any]], scratch: Path, cache: Path) -> None:
    """Swap the new tables in. While there is no receipt, the next load trusts nothing."""
    receipt = {"rows": rows, "sizes": _file_sizes(scratch / "load")}
    (scratch / "load.json").write_text(json.dumps(receipt))
    (cache / "load.json").unlink(missing_ok=True)
    if (cache / "load").exists():
        (cache / "load").rename(scratch / "earlier")
    (scratch / "load").rename(cache / "load")
    (scratch / "load.json").rename(cache / "load.json")
