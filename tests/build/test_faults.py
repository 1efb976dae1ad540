"""Whatever a build is doing, and whatever stops it, readers get the last complete results."""

import random
import resource
import shutil
import signal
import subprocess
import sys
import threading
import time

import duckdb

from askgrade.drafts.records import Draft
from askgrade.scoring.score import Scorer
from askgrade.synthetic.community import synthesize
from askgrade.warehouse import cache_of, connect
from tests.building import askgrade, contents, dbt_build, start_dbt_build, value

DRAFT = ["score", "--title", "How do I sort a list?", "--body", "It fails.", "--author", "5"]


def fill_the_disk_at(size):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return limit


def can_write(warehouse):
    script = "import duckdb, sys; duckdb.connect(sys.argv[1]).close()"
    done = subprocess.run([sys.executable, "-c", script, warehouse], capture_output=True)
    return done.returncode == 0


def test_scores_come_from_one_whole_build_through_kills_and_a_full_disk(
    synthetic_warehouse, other_warehouse, other_dump, tmp_path
):
    warehouse = shutil.copy(synthetic_warehouse, tmp_path / "w.duckdb")
    old, new = (askgrade(file, *DRAFT).stdout for file in (warehouse, other_warehouse))
    scorer, draft = Scorer(warehouse), Draft("How do I sort a list?")
    first, answers, is_over = scorer.score([draft]), [], threading.Event()

    def keep_scoring():
        while not is_over.wait(3):
            try:
                answers.append(askgrade(warehouse, *DRAFT).stdout)
            except AssertionError as failure:
                answers.append(failure)

    loop, chance = threading.Thread(target=keep_scoring), random.Random(0)
    loop.start()
    try:
        full = fill_the_disk_at(2**21)
        failure = askgrade(warehouse, "build", other_dump, succeeds=False, preexec_fn=full)
        assert "File too large" in failure.stderr
        assert "The latest build failed" in askgrade(warehouse, *DRAFT).stderr
        for step in sorted(chance.sample(range(1, 150), 3)):
            process = start_dbt_build(warehouse, dump=other_dump)
            next(line for line in process.stdout if f" {step} of " in line)
            time.sleep(chance.uniform(0, 0.1))
            process.kill()
            process.communicate()
        assert "was stopped" in askgrade(warehouse, "summary").stdout
        assert scorer.score([draft]) == first
        assert "[reused" in dbt_build(warehouse)
    finally:
        is_over.set()
        loop.join()

    last = askgrade(warehouse, *DRAFT)
    assert (last.stdout, last.stderr) == (new, "")
    assert answers == [old] * answers.count(old) + [new] * answers.count(new)
    assert answers[0] == old != new
    assert scorer.score([draft]) == Scorer(other_warehouse).score([draft]) != first
    assert contents(warehouse) == contents(other_warehouse)


def test_a_disk_that_fills_during_a_step_changes_nothing(warehouse, other_dump, other_warehouse):
    before, full = warehouse.read_bytes(), fill_the_disk_at(warehouse.stat().st_size + 2**20)
    failure = askgrade(warehouse, "build", other_dump, succeeds=False, preexec_fn=full)
    assert "File too large" in failure.stderr
    assert warehouse.read_bytes() == before
    askgrade(warehouse, "build", other_dump)
    assert contents(warehouse) == contents(other_warehouse)


def test_a_build_lets_readers_in_and_keeps_writers_and_a_second_build_out(warehouse, other_dump):
    with duckdb.connect(warehouse, read_only=True) as client:
        build = start_dbt_build(warehouse, dump=other_dump)
        next(line for line in build.stdout if "START" in line)
        assert client.sql("select count(*) from marts.questions").fetchall() == [(40,)]
    build.send_signal(signal.SIGSTOP)
    try:
        assert "Another build" in askgrade(warehouse, "build", succeeds=False).stderr
        assert "A build is running" in askgrade(warehouse, "summary").stdout
        assert not can_write(warehouse)
    finally:
        build.send_signal(signal.SIGCONT)
    with duckdb.connect(warehouse, read_only=True):
        output, _ = build.communicate()
    assert build.returncode == 0, output[-3000:]
    assert value(warehouse, "select count(*) from marts.questions") == 400


def test_a_build_needs_neither_the_dump_nor_the_cache_again(tmp_path):
    warehouse = tmp_path / "it's #1.duckdb"
    synthesize(tmp_path / "dump", 40, seed=1)
    askgrade(warehouse, "build", "dump")
    for folder in (tmp_path / "dump", cache_of(warehouse)):
        shutil.rmtree(folder)
    assert "40 questions" in askgrade(warehouse, "build", "--set", "settle_days=0").stdout
    assert value(warehouse, "select bool_and(is_settled) from marts.questions")


def test_changes_that_a_killed_client_left_in_its_log_survive(warehouse):
    script = (
        "import duckdb, os, sys; db = duckdb.connect(sys.argv[1]);"
        "db.execute('create table my_late_note as select 7'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, warehouse], check=True)
    assert warehouse.with_suffix(".duckdb.wal").exists()
    dbt_build(warehouse, "--select", "metrics")
    assert value(warehouse, "from my_late_note") == 7


def test_a_reader_keeps_its_lock_when_another_opens_and_closes(warehouse):
    with connect(warehouse):
        connect(warehouse).close()
        assert not can_write(warehouse)
    assert can_write(warehouse)


def test_an_idle_scorer_keeps_no_writer_out(synthetic_warehouse, tmp_path):
    scorer = Scorer(shutil.copy(synthetic_warehouse, tmp_path / "w.duckdb"))
    before = scorer.score([Draft("Why?")])
    assert can_write(scorer.warehouse)
    with duckdb.connect(scorer.warehouse) as db:
        db.execute("create table my_notes as select 1")
    assert scorer.score([Draft("Why?")]) == before
