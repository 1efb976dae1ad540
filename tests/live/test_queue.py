"""The morning queue, its cut-off and its marks."""

import json
from datetime import timedelta

import pyromark
import pytest
from lxml import html

from askgrade.live.marks import mark_question
from askgrade.live.queue import list_queue
from askgrade.live.sync import sync
from askgrade.scoring.thresholds import pick_threshold
from tests.app.reading import ODD_TITLE, change, markup_of
from tests.building import askgrade, rows
from tests.live.replay import DAY


def listed(warehouse, per_day=None, **options):
    return [row["question_id"] for row in list_queue(warehouse, per_day, **options).questions]


def test_before_any_sync_it_is_the_stored_queue_with_whole_scores(warehouse):
    stored = rows(warehouse, "select question_id, risk, is_flagged from marts.review_queue")
    printed = list(map(json.loads, askgrade(warehouse, "queue", "--all").stdout.splitlines()))
    assert [(row["question_id"], row["risk"], row["is_flagged"]) for row in printed] == stored
    score = json.loads(askgrade(warehouse, "score", "--title", "Why?").stdout)
    assert printed[0].keys() >= {"question_id", "asked_at", *score}
    assert 0 < len(listed(warehouse)) < len(stored)


def test_it_holds_the_open_unsettled_questions_over_the_cutoff_of_recent_risks(
    warehouse, replay, dump_end, journal
):
    replay.clock += 45 * DAY
    sync(warehouse)
    risks = dict(journal(warehouse, "select question_id, risk from scores"))
    newest = replay.asked(dump_end)[-1]["asked_at"]
    waiting = [
        question["question_id"]
        for question in replay.asked(newest - 30 * DAY)
        if (question["closed_at"] or replay.clock + 1) > replay.clock
    ]
    recent = replay.asked(newest - 14 * DAY - 1)
    allowed = round((newest - recent[0]["asked_at"]) / DAY)
    cutoff = sorted((risks[question["question_id"]] for question in recent), reverse=True)[
        allowed - 1
    ]

    assert listed(warehouse, everything=True) == sorted(waiting, key=risks.get, reverse=True)
    repeats = {
        question_id
        for question_id, score in journal(warehouse, "select question_id, score from scores")
        if json.loads(score)["duplicate_risk"] >= 0.5
    }
    expected = {each for each in waiting if risks[each] >= cutoff or each in repeats}
    assert set(listed(warehouse, 1)) == expected
    assert pick_threshold("per_day", 1, warehouse)["threshold"] == cutoff
    lately = {question["question_id"] for question in replay.asked(newest - 5 * DAY)}
    assert set(listed(warehouse, everything=True, days=5)) == lately & set(waiting)


def test_a_mark_takes_a_question_off_until_it_is_undone(warehouse, replay, dump_end):
    replay.clock += 10 * DAY
    sync(warehouse)
    before = listed(warehouse, everything=True)
    from_dump, synced = min(before), max(before)
    askgrade(warehouse, "mark", str(synced), "bad")
    mark_question(warehouse, from_dump, "skip")
    assert set(before) - set(listed(warehouse, everything=True)) == {from_dump, synced}
    askgrade(warehouse, "mark", str(synced), "undo")
    mark_question(warehouse, from_dump, None)
    assert listed(warehouse, everything=True) == before
    assert (
        "No question 99999999"
        in askgrade(warehouse, "mark", "99999999", "bad", succeeds=False).stderr
    )


def test_markdown_credits_the_author_and_keeps_users_text_as_text(warehouse, replay, dump_end):
    replay.clock += 3 * DAY
    question = next(q for q in replay.asked(dump_end) if q["author_id"] and not q["closed_at"])
    replay.changes[question["question_id"]] = {"title": f"{ODD_TITLE} ](x) `a` \\"}
    sync(warehouse)
    page = html.fromstring(
        pyromark.html(askgrade(warehouse, "queue", "--all", "--markdown").stdout)
    )
    links = {link.get("href").split("/", 3)[-1]: link.text_content() for link in page.iter("a")}
    assert links[f"questions/{question['question_id']}"] == f"{ODD_TITLE} ](x) `a` \\"
    assert links[f"users/{question['author_id']}"] == f"A&{question['author_id']}"
    assert not page.xpath("//img | //b | //code")
    assert "CC BY-SA" in page.text_content()


@pytest.mark.parametrize("command", [["queue"], ["queue", "--markdown"], ["score", "-"]])
def test_a_weak_model_is_named_in_every_form(warehouse, command):
    change(warehouse, "update studies.risk_scores set is_useful = false")
    done = askgrade(warehouse, *command, input='{"title": "a", "body": "b"}')
    assert "little better than a coin" in (done.stdout if "--markdown" in command else done.stderr)


def test_a_workload_is_replayed_with_the_risks_of_earlier_days_alone(warehouse):
    risks = rows(warehouse, "select asked_at, risk, split from marts.question_risk order by 1")
    flagged = 0
    for asked_at, risk, _ in (row for row in risks if row[2] == "test"):
        end = max(time for time, *_ in risks if time.date() < asked_at.date())
        window = [(time, r) for time, r, _ in risks if end - timedelta(days=20) <= time <= end]
        allowed = int(0.5 * (end - window[0][0]) / timedelta(days=1) + 0.5)
        flagged += risk >= sorted((r for _, r in window), reverse=True)[allowed - 1]
    row = pick_threshold("per_day", 0.5, warehouse)
    assert row["delivered_flagged"] == flagged
    assert row["delivered_per_day"] == pytest.approx(0.5, rel=0.2)


def test_a_likely_duplicate_enters_the_queue_with_its_original(warehouse, replay, dump_end, visit):
    [(original, title)] = rows(
        warehouse,
        "select question_id, title from marts.questions where not is_duplicate"
        " order by score desc, question_id limit 1",
    )
    replay.clock += 20 * DAY
    *_, newest = (each["question_id"] for each in replay.asked(dump_end) if not each["closed_at"])
    replay.changes[newest] = {"title": title}
    sync(warehouse)

    printed = map(json.loads, askgrade(warehouse, "queue", "--per-day", "0.01").stdout.splitlines())
    [repeat] = [row for row in printed if row["question_id"] == newest]
    assert (repeat["is_flagged"], repeat["duplicates"][0]["question_id"]) == (False, original)
    assert f"perhaps of question {original}: " in askgrade(warehouse, "queue", "--markdown").stdout
    page = markup_of(visit(warehouse, "review_queue").toggle("duplicates").set_value(True).run())
    assert f"question?id={original}" in page.xpath("//div[@class='diagnosis']/a/@href")
