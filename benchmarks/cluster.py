"""`python -m benchmarks.cluster`: a build on one single-threaded Dask worker, and on two."""

import argparse
import resource
import tempfile
import time
from pathlib import Path

from distributed import Client, LocalCluster

from askgrade.synthetic.community import synthesize
from benchmarks.build import run_askgrade


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=50_000)
    print("| workers | seconds | the workers' share of the processor time |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        synthesize(dump := Path(scratch, "dump"), parser.parse_args().size)
        for workers in (1, 2):
            seconds, share = time_build(dump, Path(scratch, f"{workers}.duckdb"), workers)
            print(f"| {workers} | {seconds:.0f} | {share:.0%} |", flush=True)


def time_build(dump: Path, warehouse: Path, workers: int) -> tuple[float, float]:
    cluster = LocalCluster(n_workers=workers, threads_per_worker=1, dashboard_address=None)
    with cluster, Client(cluster) as client:

        def processor_seconds() -> tuple[float, float]:
            """Of the workers, and of the commands that have ended."""
            used = resource.getrusage(resource.RUSAGE_CHILDREN)
            return sum(client.run(time.process_time).values()), used.ru_utime + used.ru_stime

        before = processor_seconds()
        setting = f"--set=dask_scheduler={cluster.scheduler_address}"
        seconds = run_askgrade(warehouse, "build", dump, setting).seconds
        remote, local = (
            end - start for start, end in zip(before, processor_seconds(), strict=True)
        )
    return seconds, remote / (remote + local)


# Each worker imports this module.
if __name__ == "__main__":
    main()
