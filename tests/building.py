"""Runs dbt as a user does, and reads what it built."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
REAL_DUMP_SETTINGS = {
    "so-2012": {"settle_days": 0},
    "so-2018": {"settle_days": 0, "min_views": 0, "very_good_score": 2},
    "travel-2017-08": {"settle_days": 0},
}


def start_dbt_build(warehouse, *options, command="build", project=ROOT, plain=False, **settings):
    """Unless `plain`, a build leaves out what is the same each time: unit tests, and artifacts."""
    scratch = f"{warehouse}.dbt"
    environment = {name: value for name, value in os.environ.items() if name != "ASKGRADE_DUMP"}
    if command == "build" and not plain:
        options += ("--exclude-resource-type=unit_test", "--no-write-json", "--log-level-file=none")
        # Any var makes dbt parse the project afresh, which is a quarter of a small build.
        if project == ROOT and settings.keys() <= {"dump"}:
            environment["ASKGRADE_DUMP"] = str(settings.pop("dump", ""))
            options += (f"--partial-parse-file-path={_parsed().name}/partial_parse.msgpack",)
    command = [BIN / "dbt", *command.split(), "--no-use-colors"]
    command += ["--vars", json.dumps(settings, default=str)]
    return subprocess.Popen(
        [*command, "--target-path", scratch, "--log-path", scratch, *options],
        cwd=project,
        env=environment | {"ASKGRADE_WAREHOUSE": str(warehouse)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # A run in the background would otherwise pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        text=True,
    )


@cache
def _parsed():
    folder = TemporaryDirectory()
    paths = ["--target-path", folder.name, "--log-path", folder.name]
    subprocess.run([BIN / "dbt", "parse", "--quiet", *paths], cwd=ROOT, check=True)
    return folder


def dbt_build(warehouse, *options, succeeds=True, **settings):
    """Build a warehouse and return what dbt printed."""
    process = start_dbt_build(warehouse, *options, **settings)
    output, _ = process.communicate()
    assert (process.returncode == 0) == succeeds, output[-4000:]
    return output


def rebuilt(output):
    """The reusable models that ran."""
    return set(re.findall(r"reusable_table model \w+\.(\w+) \.* *\[(?!reused|RUN)", output))


def copy_project(folder):
    """The dbt project in another folder, for a test to add models to."""
    shutil.copytree(ROOT / "dbt_project", folder / "dbt_project")
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, folder)
    return folder


def rows(warehouse, query, *parameters):
    with duckdb.connect(warehouse, read_only=True) as connection:
        return connection.execute(query, parameters).fetchall()


def value(warehouse, query, *parameters):
    [[only]] = rows(warehouse, query, *parameters)
    return only


def askgrade(warehouse, *arguments, succeeds=True, bin_folder=BIN, **options):
    """Run the command in the warehouse's folder, and return the finished process."""
    environment = {name: value for name, value in os.environ.items() if name != "ASKGRADE_DUMP"}
    done = subprocess.run(
        [bin_folder / "askgrade", *arguments],
        cwd=Path(warehouse).parent,
        env=environment | {"ASKGRADE_WAREHOUSE": str(warehouse)},
        capture_output=True,
        text=True,
        **options,
    )
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def contents(warehouse):
    """A digest of the rows of each table that holds results, whatever their order."""
    with duckdb.connect(warehouse, read_only=True) as connection:
        names = connection.sql(
            """
            select table_schema || '.' || table_name from information_schema.tables
            where table_schema in ('staging', 'marts', 'studies') and table_name not like 'my_%'
            """
        ).fetchall()
        return {
            name: connection.sql(f"select count(*), sum(hash(t)) from {name} as t").fetchall()
            for (name,) in names
        }
