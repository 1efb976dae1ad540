"""`python -m benchmarks.commits COMMIT DUMP...`: builds beside those of an earlier commit."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from askgrade.project import ROOT
from benchmarks.build import run_askgrade


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("dumps", type=Path, nargs="+")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    arguments = parser.parse_args()
    # The earlier commit runs on today's libraries, though it may ask for an earlier dbt.
    os.environ["DBT_ENGINE_VERSION_CHECK"] = "false"
    settings = [f"--set={each}" for each in arguments.set]
    print(f"| dump | seconds of | {arguments.commit} | now | ratio |\n" + "| --- " * 5 + "|")
    with tempfile.TemporaryDirectory() as earlier:
        files = subprocess.check_output(["git", "archive", arguments.commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", earlier], input=files, check=True)
        for dump in arguments.dumps:
            before, now = (time_builds(each, dump, settings) for each in (Path(earlier), ROOT))
            for name, seconds in now.items():
                cells = f"{before[name]:.1f} | {seconds:.1f} | {before[name] / seconds:.2f}x"
                print(f"| {dump.name} | {name} | {cells} |", flush=True)


def time_builds(checkout: Path, dump: Path, settings: list[str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        warehouse = Path(scratch, "bench.duckdb")
        return {
            name: run_askgrade(warehouse, "build", dump, *settings, checkout=checkout).seconds
            for name in ("the first build", "a rebuild with nothing changed")
        }


main()
