"""Whatever stops a build, nothing is lost, and the next one gives what a clean one gives."""

import random
import resource
import signal
import time

import pytest

from askgrade.synthetic.community import synthesize
from tests.building import askgrade, contents, dbt_build, rows, start_dbt_build, value


@pytest.fixture(scope="module")
def other_dump(made_once):
    return made_once("other (é's) [site]", lambda folder: synthesize(folder, 400, seed=3))


@pytest.fixture(scope="module")
def clean(made_once, other_dump):
    return contents(made_once("other.duckdb", lambda path: dbt_build(path, dump=other_dump)))


def assert_not_mixed(warehouse, *whole_builds):
    if value(warehouse, "select status from meta.build") == "complete":
        assert contents(warehouse) in whole_builds


def test_builds_killed_at_random_points_lose_nothing(warehouse, other_dump, clean):
    first, chance = contents(warehouse), random.Random(0)
    statuses = set()
    for step in sorted(chance.sample(range(8, 130), 4)):
        process = start_dbt_build(warehouse, dump=other_dump)
        next(line for line in process.stdout if f" {step} of " in line)
        time.sleep(chance.uniform(0, 0.1))
        process.kill()
        process.communicate()
        assert_not_mixed(warehouse, first, clean)
        statuses.add(value(warehouse, "select status from meta.build"))
    assert "running" in statuses
    assert "was stopped" in askgrade(warehouse, "summary", succeeds=False).stderr

    dbt_build(warehouse)
    assert rows(warehouse, "select status, dump from meta.build") == [("complete", str(other_dump))]
    assert contents(warehouse) == clean


def test_a_full_disk_loses_nothing(warehouse, other_dump, clean):
    first, room = contents(warehouse), 2**21

    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    failure = askgrade(warehouse, "build", other_dump, succeeds=False, preexec_fn=fill_the_disk)
    assert "File too large" in failure.stderr
    assert_not_mixed(warehouse, first, clean)
    askgrade(warehouse, "build", other_dump)
    assert contents(warehouse) == clean


def test_two_builds_at_once_do_not_mix(warehouse, tiny_dump, other_dump, clean):
    first = contents(warehouse)
    builds = [start_dbt_build(warehouse, dump=dump) for dump in (other_dump, tiny_dump)]
    outputs = [build.communicate()[0] for build in builds]
    for build, output in zip(builds, outputs, strict=True):
        assert build.returncode == 0 or "Another program holds" in output, output
    assert value(warehouse, "select status from meta.build") == "complete"
    assert contents(warehouse) in (first, clean)
