"""Runs the askgrade command as a user does, and watches its time and memory."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Run(NamedTuple):
    seconds: float
    peak_gib: float


def run_askgrade(warehouse: Path, *arguments: str | Path) -> Run:
    """The peak is that of the resident memory of the process and its children together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [Path(sys.executable).with_name("askgrade"), *arguments],
        env=os.environ | {"ASKGRADE_WAREHOUSE": str(warehouse)},
        stdout=subprocess.DEVNULL,
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02 if time.perf_counter() - start < 5 else 0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Run(time.perf_counter() - start, peak / 2**30)
