"""`python -m benchmarks.encoder DUMP...`: each dump built without the encoder, and with it."""

import argparse
import tempfile
from pathlib import Path

import duckdb

from benchmarks.build import run_askgrade
from benchmarks.interfaces import newest_records, time_one_draft

MEASURES = """
    select unnest(['AUC', 'recall at 90% precision', 'calibration error']),
        unnest([roc_auc, recall_at_90_precision, calibration_error])
    from studies.risk_scores where method = 'risk'
    union all
    select measure, score from studies.diagnosis_scores where method = 'askgrade'
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dumps", type=Path, nargs="+")
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--keep", type=Path, help="a folder to leave the warehouses in")
    arguments = parser.parse_args()
    for dump in arguments.dumps:
        with tempfile.TemporaryDirectory() as scratch:
            folder = arguments.keep or Path(scratch)
            without = measure(dump, "", folder / f"{dump.name}.duckdb")
            encoded = measure(dump, arguments.encoder, folder / f"{dump.name}-encoder.duckdb")
        print(f"\n## {dump.name}\n\n| | without | with the encoder |\n| --- | --- | --- |")
        for name in without | encoded:
            cells = (f"{side[name]:.4g}" if name in side else "" for side in (without, encoded))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def measure(dump: Path, encoder: str, warehouse: Path) -> dict[str, float]:
    run = run_askgrade(warehouse, "build", dump, "--set=settle_days=0", f"--set=encoder={encoder}")
    with duckdb.connect(warehouse, read_only=True) as db:
        figures = {name: n for name, n in db.sql(MEASURES).fetchall() if n is not None}
    return figures | {
        "the build, in seconds": run.seconds,
        "its peak memory, in GiB": run.peak_gib,
        "the warehouse, in MB": warehouse.stat().st_size / 1e6,
        "one draft, in ms": 1000 * time_one_draft(warehouse, newest_records(warehouse)),
    }


main()
