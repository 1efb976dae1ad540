"""Runs a command as a user does, and watches its time and memory."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from askgrade.project import ROOT

BIN = Path(sys.executable).parent


class Run(NamedTuple):
    seconds: float
    peak_gib: float


def run_askgrade(warehouse: Path, *arguments: str | Path, checkout: Path = ROOT) -> Run:
    return run(warehouse, [BIN / "askgrade", *arguments], checkout)


def run(warehouse: Path, command: list[str | Path], checkout: Path) -> Run:
    """The peak is that of the resident memory of the process and its children together."""
    start, peak = time.perf_counter(), 0
    given = {"ASKGRADE_WAREHOUSE": str(warehouse), "PYTHONPATH": str(checkout / "python_models")}
    inherited = {name: text for name, text in os.environ.items() if name != "ASKGRADE_DUMP"}
    process = psutil.Popen(command, env=inherited | given, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02 if time.perf_counter() - start < 5 else 0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Run(time.perf_counter() - start, peak / 2**30)
