"""What a sync fetches and keeps, whatever the API does."""

import json
import logging
import random
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from datetime import datetime

import pytest

from askgrade.errors import AskgradeError
from askgrade.live.journal import from_seconds, journal_of
from askgrade.live.marks import erase_question
from askgrade.live.sync import sync
from tests.building import BIN, askgrade
from tests.live.replay import DAY, error

# Everything but the times of the machine's own clock.
CONTENTS = """
    select json_array(question_id, asked_at, title, body, tags, author_id, checked_as_of)
    from questions
    union all select json_array(question_id, as_of, is_deleted, score, closed_at, closed_reason)
    from observations
    union all select json_array(question_id, is_flagged, score) from scores
    union all select json_array(author_id, joined_at) from authors
    union all select json_array(first, last) from fetched
    order by 1
"""


def scored(journal, warehouse):
    return [row[0] for row in journal(warehouse, "select question_id from scores order by 1")]


def ids(questions):
    return sorted(question["question_id"] for question in questions)


def test_each_new_question_is_scored_once_as_first_seen(warehouse, replay, dump_end, journal):
    replay.clock += 60 * DAY
    first = replay.asked(dump_end)
    report = sync(warehouse)
    assert (report.new, report.scored, report.notes) == (len(first), len(first), [])
    assert {query["site"] for _, query in replay.requests if "site" in query} == {"alcohol"}
    given = journal(warehouse, "select question_id, score from scores order by 1")

    edited = first[-1]["question_id"]
    replay.changes[edited] = {"title": "Edited", "last_edit_date": replay.clock + 5}
    replay.clock += 5 * DAY
    sync(warehouse)
    assert scored(journal, warehouse) == ids(replay.asked(dump_end))
    assert set(given) < set(journal(warehouse, "select question_id, score from scores"))
    titles = journal(warehouse, "select title from questions where question_id = ?", edited)
    assert titles == [(first[-1]["title"],)]


def test_it_looks_again_until_a_question_settles(warehouse, replay, dump_end, journal):
    replay.clock += 3 * DAY
    sync(warehouse)
    watched = replay.asked(dump_end)[0]["question_id"]
    latest = "select is_deleted, score from latest_observations where question_id = ?"

    def after(days, score=4):
        replay.clock += days * DAY
        replay.changes[watched] = {"score": score}
        assert sync(warehouse).error is None
        return journal(warehouse, latest, watched)[0]

    assert after(2, score=-2) == (0, -2)
    replay.deleted.add(watched)
    replay.faults.extend([None, {"has_more": True}])
    assert after(0) == (0, -2)
    assert after(0) == (1, -2)
    replay.deleted.clear()
    assert after(40) == (0, 4)
    assert after(1, score=9) == (0, 4)


def test_an_empty_reply_to_a_large_batch_deletes_nothing(warehouse, replay, journal):
    sync(warehouse)
    before = journal(warehouse, CONTENTS)
    replay.faults.extend([None, {"items": []}])
    assert sync(warehouse).checked > 20
    assert journal(warehouse, CONTENTS) == before


def test_the_newest_come_first_and_later_runs_fill_the_gap(warehouse, replay, dump_end, journal):
    replay.clock, replay.quota_max = replay.questions[-1]["asked_at"], 15
    missing, notes = replay.asked(dump_end), []
    while not notes or notes[-1]:
        replay.quota = replay.quota_max
        report = sync(warehouse)
        assert report.error is None
        assert replay.quota >= 3
        done = scored(journal, warehouse)
        assert done == ids(missing[-len(done) :])
        notes.append(report.notes)
    days_left = [float(note.split()[0]) for [note] in notes[:-1]]
    assert len(days_left) > 1
    assert days_left == sorted(set(days_left), reverse=True)
    assert done == ids(missing)


def test_a_burst_within_one_second_is_fetched_whole(warehouse, replay, dump_end, journal):
    for question in replay.questions[-250:]:
        question["asked_at"] = dump_end + 1
    replay.clock = dump_end + 1
    sync(warehouse)
    assert scored(journal, warehouse) == ids(replay.questions[-250:])


PASSING = {
    "an HTML page": "HTML",
    "a cut connection": "cut",
    "a dropped header": "no encoding",
    "an internal error": error(500, "internal_error", "oops"),
    "a pause": error(503, "temporarily_unavailable", "later"),
    "a violation": error(502, "throttle_violation", "Violation of backoff parameter"),
}


def test_passing_failures_give_the_journal_of_an_undisturbed_sync(warehouse, replay, journal):
    other = shutil.copy(warehouse, warehouse.with_name("other.duckdb"))
    replay.clock += 100 * DAY
    sync(other)
    replay.faults.extend(fault for each in PASSING.values() for fault in (each, None))
    assert sync(warehouse).error is None
    assert not replay.faults
    assert journal(warehouse, CONTENTS) == journal(other, CONTENTS)


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        (["HTML"] * 4, "failed 4 times: it sent HTTP 503.*Try again in a few minutes"),
        (["cut"] * 4, "no whole reply.*Try again"),
        (["banned"], "Try again in 300 seconds, at 20"),
        ([error(502, "throttle_violation", "more requests available in 85909 seconds")], "85909"),
        ([error(400, "bad_parameter", "`key` s3cr3t( is invalid")], "Check ASKGRADE_API_KEY"),
    ],
)
def test_a_lasting_failure_says_when_to_retry_and_keeps_the_key_and_the_questions(
    warehouse, replay, dump_end, journal, faults, message, monkeypatch, caplog
):
    monkeypatch.setenv("ASKGRADE_API_KEY", "s3cr3t(")
    caplog.set_level(logging.DEBUG)
    replay.clock += 150 * DAY
    replay.faults.extend([None] * 7 + faults)
    report = sync(warehouse)
    assert re.search(message, report.error)
    assert 0 < report.scored < len(replay.asked(dump_end))
    assert report.new + sync(warehouse).new == len(replay.asked(dump_end))
    assert scored(journal, warehouse) == ids(replay.asked(dump_end))
    assert {query["key"] for _, query in replay.requests} == {"s3cr3t("}
    written = b"".join(file.read_bytes() for file in warehouse.parent.rglob("*") if file.is_file())
    assert b"s3cr3t" not in written + (caplog.text + report.error).encode()


def test_a_backoff_is_obeyed_even_by_the_next_run(warehouse, replay):
    times = []
    replay.faults.extend([lambda: times.append(time.time()) or {"backoff": 1}] * 2)
    sync(warehouse)
    assert times[1] - times[0] >= 1
    replay.faults.append({"backoff": 3600})
    sync(warehouse)
    replay.requests.clear()
    assert "asked to be left alone" in sync(warehouse).error
    assert replay.requests == []


def test_syncs_killed_at_random_give_the_journal_of_an_undisturbed_one(
    warehouse, replay, journal, monkeypatch
):
    other = shutil.copy(warehouse, warehouse.with_name("other.duckdb"))
    replay.clock += 300 * DAY
    sync(other)
    monkeypatch.setenv("ASKGRADE_WAREHOUSE", str(warehouse))
    chance = random.Random(0)
    for _ in range(6):
        replay.requests.clear()
        process, last = subprocess.Popen([BIN / "askgrade", "sync"]), chance.randint(2, 7)
        while len(replay.requests) < last and process.poll() is None:
            time.sleep(0.002)
        time.sleep(chance.uniform(0, 0.05))
        process.kill()
        process.wait()
    askgrade(warehouse, "sync")
    assert journal(warehouse, CONTENTS) == journal(other, CONTENTS)


def test_a_site_that_cannot_be_synced_says_what_to_set(warehouse, replay, tiny_warehouse, tmp_path):
    with pytest.raises(AskgradeError, match=r"synthetic community.*--set site="):
        sync(tiny_warehouse)
    with pytest.raises(AskgradeError, match=r"no warehouse.*--set site="):
        sync(tmp_path / "none.duckdb")
    with pytest.raises(AskgradeError, match="--since DATE"):
        sync(tmp_path / "none.duckdb", site_name="beer")
    with pytest.raises(AskgradeError, match="in the future"):
        sync(warehouse, datetime(2999, 1, 1))
    for question in replay.questions:
        question["asked_at"] -= 9 * DAY
    with pytest.raises(AskgradeError, match=r"not those of the site alcohol.*--set site="):
        sync(warehouse)


def test_an_erased_question_leaves_no_trace_and_stays_away(warehouse, replay, dump_end, journal):
    replay.clock += 3 * DAY
    erased = replay.asked(dump_end)[-1]["question_id"]
    replay.changes[erased] = {"title": "My phone is 555-0100"}
    sync(warehouse)
    assert b"555-0100" in journal_of(warehouse).read_bytes()
    erase_question(warehouse, erased)
    sync(warehouse, from_seconds(dump_end - DAY))
    assert b"555-0100" not in journal_of(warehouse).read_bytes()
    assert erased not in scored(journal, warehouse)


def test_a_journal_of_a_newer_format_is_refused_untouched(warehouse, replay):
    sync(warehouse)
    with closing(sqlite3.connect(journal_of(warehouse))) as connection:
        connection.execute("pragma user_version = 99")
    before = journal_of(warehouse).read_bytes()
    with pytest.raises(AskgradeError, match=r"format version 99.*Upgrade"):
        sync(warehouse)
    assert journal_of(warehouse).read_bytes() == before


def test_the_replay_has_the_shape_of_recorded_replies_which_a_sync_reads(
    warehouse, replay, real_dumps, journal
):
    def shape(value, path=""):
        if isinstance(value, dict):
            return {each for name in value for each in shape(value[name], f"{path}.{name}")}
        if isinstance(value, list):
            return {each for element in value for each in shape(element, f"{path}[]")}
        return {(path, type(value))}

    folder = real_dumps.parent / "api"
    pages = [json.loads(file.read_bytes()) for file in sorted(folder.glob("questions-*.json"))]
    played = replay.answer("questions", {"site": "alcohol", "filter": "known", "pagesize": 100})
    assert shape(played) <= shape(pages[0]) | shape(pages[1])
    assert len(shape(played)) > 15
    sites = json.loads((folder / "sites.json").read_bytes())
    assert shape(replay.answer("sites", {})) <= shape(sites)
    replay.quota = 0
    assert replay.answer("sites", {}) == json.loads(
        (folder / "error-quota-spent.json").read_bytes()
    )

    replay.quota, replay.sites = 300, sites["items"]
    sync(warehouse)
    items = pages[0]["items"] + pages[1]["items"]
    replay.faults.append({"items": items, "has_more": False})
    assert sync(warehouse).error is None
    facts = "select count(closed_at), count(migrated_at) from latest_observations"
    wanted = f"where question_id in ({', '.join(map(str, ids(items)))})"
    assert journal(warehouse, f"{facts} {wanted}") == [(5, 1)]
