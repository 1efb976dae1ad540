"""`make bench`: every stage beside its baseline, on synthetic dumps and on ASKGRADE_DUMP if set."""

import argparse
import os
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas  # noqa: F401 (or pyarrow would import it inside whichever side is timed first)

from askgrade.build.run import folder_options
from askgrade.project import ROOT
from askgrade.synthetic.community import synthesize
from benchmarks import load
from benchmarks.build import BIN, Run, run, run_askgrade
from benchmarks.dashboard import time_pages
from benchmarks.interfaces import time_interfaces
from benchmarks.live import time_morning
from benchmarks.repeating import repeat_dump
from benchmarks.retrieval import compare_retrieval
from benchmarks.text import compare_readability
from benchmarks.timing import Comparison

# Packing is far slower than anything measured, so only a dump up to this size is packed.
MOST_BYTES_PACKED = 2**29


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[50_000, 500_000])
    parser.add_argument("--repeat", type=int, help="repeat ASKGRADE_DUMP this many times")
    parser.add_argument("--no-interfaces", action="store_true", help="time only the build's stages")
    arguments, builds = parser.parse_args(), {}
    report = partial(_report, with_interfaces=not arguments.no_interfaces)
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            synthesize(Path(scratch, "dump"), size)
            builds[size] = report(
                f"{size:,} synthetic questions", Path(scratch, "dump"), Path(scratch)
            )
    if len(builds) > 1:
        small, large = min(builds), max(builds)
        growth = builds[large].seconds / builds[small].seconds
        print(f"\n{large / small:g} times the questions took {growth:.1f} times as long.")
    if dump := os.environ.get("ASKGRADE_DUMP"):
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(dump)
            if arguments.repeat:
                repeat_dump(Path(dump), arguments.repeat, path := Path(scratch, "dump"))
            report(dump, path, Path(scratch))


def _report(name: str, dump: Path, scratch: Path, *, with_interfaces: bool) -> Run:
    warehouse = scratch / "bench.duckdb"
    first = run_askgrade(warehouse, "build", dump)
    print(f"\n## {name}\n\nThe build took {first.seconds:.1f} s and {first.peak_gib:.2f} GiB.\n")
    print("| stage | baseline | its seconds | ours | ratio | note |\n" + "| --- " * 6 + "|")
    for row in comparisons(dump, warehouse, first, scratch):
        times = f"{row.baseline_seconds:.1f} | {row.seconds:.1f} | {row.ratio:.1f}x"
        print(f"| {row.stage} | {row.baseline} | {times} | {row.note} |", flush=True)
    if with_interfaces:
        print("\n| interface | seconds |\n| --- | --- |")
        for interface, seconds in interfaces(warehouse, scratch):
            print(f"| {interface} | {seconds:.2f} |", flush=True)
    return first


def interfaces(warehouse: Path, scratch: Path) -> Iterator[tuple[str, float]]:
    yield "askgrade build with nothing changed", run_askgrade(warehouse, "build").seconds
    options = folder_options(warehouse)
    run(warehouse, [BIN / "dbt", "parse", *options], ROOT)
    yield (
        "dbt build with nothing changed",
        run(warehouse, [BIN / "dbt", "build", *options], ROOT).seconds,
    )
    yield from time_interfaces(warehouse, scratch).items()
    yield from ((f"dashboard: {page}", seconds) for page, seconds in time_pages(warehouse).items())
    again = run_askgrade(warehouse, "build", "--set=tree_min_leaf=60")
    yield "askgrade build with another leaf size", again.seconds
    yield from time_morning(warehouse).items()


def comparisons(dump: Path, warehouse: Path, first: Run, scratch: Path) -> Iterator[Comparison]:
    files = list(dump.iterdir()) if dump.is_dir() else [dump]
    archive = next((file for file in files if file.suffix == ".7z"), None)
    xml = None
    if dump.is_dir() and any(file.suffix.lower() == ".xml" for file in files):
        yield (xml := load.compare_xml_load(dump, scratch))
        if shutil.which("7z") and sum(file.stat().st_size for file in files) <= MOST_BYTES_PACKED:
            archive = load.pack(dump, scratch / "dump.7z")
    if archive and shutil.which("7z"):
        yield load.compare_archive_load(archive, scratch)
    if text := compare_readability(warehouse):
        yield text
    yield compare_retrieval(warehouse)
    if xml and text:
        both = xml.baseline_seconds + text.baseline_seconds
        yield Comparison("the whole build", "lxml and textstat alone", both, first.seconds)


main()
