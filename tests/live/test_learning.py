"""What a build makes of the journal."""

import subprocess

import pytest
from sklearn.metrics import roc_auc_score

from askgrade.live.journal import from_seconds, journal_of
from askgrade.live.marks import mark_question
from askgrade.live.queue import list_queue
from askgrade.live.sync import sync
from tests.building import BIN, ONE_SAMPLE, askgrade, dbt_build, rows, start_dbt_build, value
from tests.live.replay import DAY, Replay, cut_dump


def test_a_build_learns_from_the_journal_and_a_newer_dump_loses_none_of_it(
    warehouse, replay, dump_end, synthetic_warehouse, journal, tmp_path, monkeypatch
):
    replay.clock += 5 * DAY
    sync(warehouse)
    clean = [q["question_id"] for q in replay.asked(dump_end) if not q["closed_at"]]
    deleted, migrated, duplicate = clean[:3]
    [(from_dump,)] = rows(warehouse, "select max(question_id) from marts.review_queue")
    closed = {"closed_date": replay.clock + 9, "closed_reason": "Hors sujet"}
    replay.deleted.add(deleted)
    replay.changes = {
        migrated: closed | {"migrated_to": {"on_date": replay.clock + 9}},
        duplicate: closed | {"closed_details": {"original_questions": [{"question_id": 1}]}},
        from_dump: {"score": -7, "title": "Edited", "last_edit_date": replay.clock},
    }
    title = value(warehouse, "select title from marts.questions where question_id = ?", from_dump)
    replay.clock += 100 * DAY
    sync(warehouse)
    waiting = [row["question_id"] for row in list_queue(warehouse, None).questions]

    # Two syncs, a build and a mark at once.
    monkeypatch.setenv("ASKGRADE_WAREHOUSE", str(warehouse))
    mark_question(warehouse, waiting[0], "good")
    build = start_dbt_build(warehouse)
    syncs = [subprocess.Popen([BIN / "askgrade", "sync"]) for _ in range(2)]
    mark_question(warehouse, deleted, "bad")
    assert [process.wait() for process in syncs] == [0, 0]
    assert build.wait() == 0, build.stdout.read()[-3000:]
    assert journal(warehouse, "select count(*) from latest_marks") == [(2,)]

    def assert_learnt():
        facts = "select deleted_at is not null, close_reason, is_rejected, is_settled"
        query = f"{facts} from marts.questions where question_id = ?"
        assert rows(warehouse, query, deleted) == [(True, None, True, True)]
        assert rows(warehouse, query, migrated) == [(False, "migrated", True, True)]
        assert rows(warehouse, query, duplicate) == [(False, "duplicate", False, True)]
        query = "select title, score from marts.questions where question_id = ?"
        assert rows(warehouse, query, from_dump) == [(title, -7)]
        given = "select question_id, risk from {} order by 1"
        stored = rows(warehouse, given.format("marts.live_predictions"))
        assert stored == journal(warehouse, given.format("scores"))

    assert_learnt()
    disagreeing = """
        select count(*) from marts.live_predictions as live join marts.questions using (question_id)
        where live.is_bad is distinct from if(is_settled, questions.is_bad, null)
    """
    assert value(warehouse, disagreeing) == 0
    in_sql = "select list(question_id order by rank) from marts.review_queue where is_flagged"
    assert value(warehouse, in_sql) == waiting[1:]
    assert [row["question_id"] for row in list_queue(warehouse, None).questions] == waiting[1:]
    # Someone who joined after the dump may have had votes since, unless they have only just joined.
    votes = rows(
        warehouse,
        """
        select days_on_site < 1, up_votes from intermediate.int_risk_inputs
        anti join staging.stg_users on author_id = user_id
        where author_id is not null and epoch(asked_at) > ? group by all order by all
        """,
        dump_end + DAY,
    )
    assert votes == [(False, None), (True, 0)]

    # This dump ends some days into the journal. Like a real one, it lacks the deleted question.
    assert (
        dump_end + 5 * DAY < cut_dump(synthetic_warehouse, 0.81, tmp_path / "newer") < replay.clock
    )
    dbt_build(warehouse, dump=tmp_path / "newer")
    assert_learnt()


def test_another_sites_dump_never_meets_the_journal(warehouse, replay, tiny_dump):
    replay.clock += 5 * DAY
    sync(warehouse)
    before = journal_of(warehouse).read_bytes()
    assert "40 questions" in askgrade(warehouse, "build", tiny_dump).stdout
    assert rows(warehouse, "from marts.live_predictions") == []
    assert journal_of(warehouse).read_bytes() == before


def test_a_site_with_no_dump_starts_from_the_api_alone(replay, dump_end, tmp_path):
    warehouse, since = tmp_path / "new.duckdb", from_seconds(dump_end - 200 * DAY).date()
    mistyped = ["sync", "--since", str(since), "--set", "site=bere"]
    assert "If the site is not bere" in askgrade(warehouse, *mistyped, succeeds=False).stderr
    first = askgrade(warehouse, "sync", "--since", str(since), "--set", "site=beer").stdout
    assert "Nothing was scored" in first
    asked = [q for q in replay.asked(0) if from_seconds(q["asked_at"]).date() >= since]
    assert f"beer: {len(asked)} questions" in askgrade(warehouse, "build").stdout
    replay.clock += 5 * DAY
    assert sync(warehouse).scored == len(replay.asked(dump_end)) > 0
    assert askgrade(warehouse, "queue").stdout


def test_risks_as_given_on_a_real_site_match_the_backtest_and_keep_the_workload(
    real_warehouse, tmp_path, monkeypatch, journal
):
    whole, warehouse = real_warehouse("travel-2017-08"), tmp_path / "travel.duckdb"
    cut = cut_dump(whole, 0.8, tmp_path / "travel.stackexchange.com")
    dbt_build(warehouse, dump=tmp_path / "travel.stackexchange.com", settle_days=0, **ONE_SAMPLE)
    with Replay(whole, "travel") as replay:
        monkeypatch.setenv("ASKGRADE_API", replay.url)
        replay.clock = replay.questions[-1]["asked_at"]
        sync(warehouse)
    outcomes = dict(rows(whole, "select question_id, is_bad from marts.questions"))
    asked, risks, flags = zip(
        *journal(warehouse, "select question_id, risk, is_flagged from scores"), strict=True
    )
    backtest = value(whole, "select roc_auc from studies.risk_scores where method = 'risk'")
    assert roc_auc_score([outcomes[each] for each in asked], risks) == pytest.approx(
        backtest, abs=0.015
    )
    assert 2.5 <= sum(flags) / ((replay.clock - cut) / DAY) <= 3.5
    assert (
        2.5
        <= value(whole, "select delivered_per_day from marts.pick_threshold('per_day', 3)")
        <= 3.5
    )
