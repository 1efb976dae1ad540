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

from askgrade.build.settings import PASSED_SETTINGS
from tests import forking

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
# For warehouses whose tests do not look at the second paper's figures.
ONE_SAMPLE = {"expansion_samples": 1}
REAL_DUMP_SETTINGS = {
    "so-2012": {"settle_days": 0},
    "so-2018": {"settle_days": 0, "min_views": 0, "very_good_score": 2} | ONE_SAMPLE,
    "travel-2017-08": {"settle_days": 0},
}


def _environment(warehouse, *, is_parsed):
    """With `is_parsed`, dbt starts from an earlier parse, which is a fifth of a small build."""
    environment = {name: value for name, value in os.environ.items() if name != "ASKGRADE_DUMP"}
    if is_parsed:
        parse = Path(_parsed().name, "partial_parse.msgpack")
        environment["DBT_ENGINE_PARTIAL_PARSE_FILE_PATH"] = str(parse)
    return environment | {"ASKGRADE_WAREHOUSE": str(warehouse)}


@cache
def _parsed():
    folder = TemporaryDirectory()
    paths = ["--target-path", folder.name, "--log-path", folder.name]
    subprocess.run([BIN / "dbt", "parse", "--quiet", *paths], cwd=ROOT, check=True)
    return folder


def _dbt(warehouse, *options, command="build", project=ROOT, plain=False, **settings):
    """Unless `plain`, a build leaves out what is the same each time: unit tests, and artifacts.

    It then gets its settings as from `askgrade build`, since any var needs a new parse.
    """
    scratch, given = f"{warehouse}.dbt", json.dumps(settings, default=str)
    environment = _environment(warehouse, is_parsed=not plain)
    if plain:
        options += ("--vars", given)
    else:
        environment[PASSED_SETTINGS] = given
    if command == "build" and not plain:
        options += ("--exclude-resource-type=unit_test", "--no-write-json", "--log-level-file=none")
    arguments = [BIN / "dbt", *command.split(), "--no-use-colors", *options]
    arguments += ["--target-path", scratch, "--log-path", scratch]
    return arguments, {"cwd": project, "env": environment}


def start_dbt_build(warehouse, *options, **settings):
    arguments, place = _dbt(warehouse, *options, **settings)
    return subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # A run in the background would otherwise pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        text=True,
        **place,
    )


def dbt_build(warehouse, *options, succeeds=True, **settings):
    """Build a warehouse and return what dbt printed."""
    arguments, place = _dbt(warehouse, *options, **settings)
    done = forking.run(arguments, **place)
    output = done.stderr + done.stdout
    assert (done.returncode == 0) == succeeds, output[-4000:]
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
    is_own_build = arguments[0] == "build" and bin_folder == BIN
    command = [bin_folder / "askgrade", *arguments]
    place = {"cwd": Path(warehouse).parent, "env": _environment(warehouse, is_parsed=is_own_build)}
    if is_own_build and not options:
        done = forking.run(command, **place)
    else:
        done = subprocess.run(command, capture_output=True, text=True, **place, **options)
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
