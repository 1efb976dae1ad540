"""Runs a command of this environment in a fork of a process that has imported its libraries.

The tests build some hundred times, and those imports would take a quarter of each small build.
"""

import multiprocessing
import os
import subprocess
import sys
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

import pytest

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "askgrade.build.plugin",
        "askgrade.build.run",
        "askgrade.risk.backtest",
        "askgrade.studies.quality.study",
        "askgrade.studies.rivals",
        "dbt.task.build",
    ]
)
_PYTHON_PATH = os.environ.get("PYTHONPATH")


def run(command, *, cwd, env):
    """As `subprocess.run`, with the output captured as text."""
    # A fork would have the wrong modules.
    if env.get("PYTHONPATH") != _PYTHON_PATH:
        return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    with TemporaryDirectory() as folder:
        outputs = [Path(folder, "stdout"), Path(folder, "stderr")]
        process = _FORKS.Process(target=_main, args=([*map(str, command)], cwd, env, outputs))
        # The fork would first run `__main__`, which Streamlit's tests replace with the dashboard.
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(sys.modules, "__main__", ModuleType("__main__"))
            process.start()
        process.join()
        texts = [file.read_text() for file in outputs]
    return subprocess.CompletedProcess(command, process.exitcode, *texts)


def _main(command, cwd, env, outputs):
    for stream, file in zip((sys.stdout, sys.stderr), outputs, strict=True):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT), stream.fileno())
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = command
    [script] = entry_points(group="console_scripts", name=Path(command[0]).name)
    sys.exit(script.load()())
