"""Times the load against lxml's `iterparse` for XML, and against `7z t` for an archive."""

import shutil
import subprocess
from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import duckdb
import py7zr
import pyarrow as pa
import pyarrow.parquet as pq
from lxml import etree

# Loaded before the clock starts, as lxml is.
import askgrade.dump.convert  # noqa: F401
from askgrade.dump.columns import TABLES
from askgrade.dump.layout import table_of
from askgrade.dump.load import load_dump
from askgrade.dump.typed import schema_of
from benchmarks.timing import Comparison, timed

_ROWS_A_GROUP = 20_000


def compare_xml_load(folder: Path, scratch: Path) -> Comparison:
    """Load a folder of XML both ways, and check that every value agrees."""
    _, baseline_seconds = timed(lambda: load_with_lxml(folder, scratch / "lxml"))
    seconds = _time_load(folder, scratch / "from_xml")
    _check_same_rows(scratch / "lxml", scratch / "from_xml" / "load")
    megabytes = sum(file.stat().st_size for file in _xml_files(folder).values()) / 1e6
    note = f"{megabytes:,.0f} MB of XML at {megabytes / seconds:,.0f} MB/s"
    return Comparison(
        "load from XML", "lxml iterparse into Parquet", baseline_seconds, seconds, note
    )


def compare_archive_load(archive: Path, scratch: Path) -> Comparison:
    """Load a .7z, beside `7z t`, which only decompresses. Needs `7z` on the PATH."""
    test = ["7z", "t", "--", str(archive)]
    _, baseline_seconds = timed(lambda: subprocess.run(test, check=True, capture_output=True))
    seconds = _time_load(archive, scratch / "from_archive")
    unpacked = scratch / "unpacked"
    subprocess.run(
        ["7z", "e", "-y", f"-o{unpacked}", "--", archive], check=True, capture_output=True
    )
    load_with_lxml(unpacked, scratch / "lxml")
    shutil.rmtree(unpacked)
    _check_same_rows(scratch / "lxml", scratch / "from_archive" / "load")
    with py7zr.SevenZipFile(archive) as packed:
        about = packed.archiveinfo()
    note = f"{'+'.join(about.method_names)}, {about.uncompressed / 1e6:,.0f} MB unpacked"
    return Comparison("load from .7z", "7z t", baseline_seconds, seconds, note)


def pack(folder: Path, archive: Path, method: str = "BZip2") -> Path:
    """Pack a folder of XML as dumps are published, with `BZip2` or `LZMA2`."""
    files = [str(file.absolute()) for file in _xml_files(folder).values()]
    archive.unlink(missing_ok=True)
    subprocess.run(
        ["7z", "a", f"-m0={method}", "--", archive, *files], check=True, capture_output=True
    )
    return archive


def load_with_lxml(folder: Path, target: Path) -> None:
    """The plain way: one element at a time into Python lists, typed by Arrow."""
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir(parents=True)
    for table, file in _xml_files(folder).items():
        schema = schema_of(table)
        with pq.ParquetWriter(target / f"{table}.parquet", schema) as writer:
            for group in batched(_rows(file), _ROWS_A_GROUP, strict=False):
                columns = {
                    name: pa.array([row.get(name) or None for row in group], pa.string())
                    for name in TABLES[table]
                }
                writer.write_table(pa.table(columns).cast(schema))


def _rows(file: Path) -> Iterator[dict[str, str]]:
    for _, row in etree.iterparse(file, tag="row", huge_tree=True):
        yield dict(row.items())
        row.clear()
        while row.getprevious() is not None:
            del row.getparent()[0]


def _xml_files(folder: Path) -> dict[str, Path]:
    return {table: file for file in sorted(folder.glob("*.xml")) if (table := table_of(file.name))}


def _time_load(dump: Path, cache: Path) -> float:
    return timed(lambda: load_dump(str(dump), cache))[1]


def _check_same_rows(baseline: Path, product: Path) -> None:
    for file in baseline.iterdir():
        columns = ", ".join(f'"{name}"' for name in TABLES[file.stem])
        digest = f"select count(*), sum(hash({columns})) from read_parquet(?)"
        expected, actual = (
            duckdb.execute(digest, [str(path)]).fetchone() for path in (file, product / file.name)
        )
        if expected != actual:
            raise AssertionError(f"The two loads of {file.stem} differ: {expected}, {actual}.")
