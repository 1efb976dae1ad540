import json
import resource

from askgrade.cli import output
from tests.building import askgrade, rows, value


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_one_draft_and_the_same_in_a_file_get_the_same_score(synthetic_warehouse):
    draft = {"title": "Sort a list", "body": "It `fails`.", "tags": "python,java"}
    [alone] = records(
        askgrade(synthetic_warehouse, "score", *(f"--{k}={v}" for k, v in draft.items()))
    )

    lines = [json.dumps(draft | {"id": 7}), "{broken", json.dumps({"title": "Another"})]
    done = askgrade(synthetic_warehouse, "score", "-", input="\n".join(lines), succeeds=False)
    first, broken, last = records(done)
    assert first == alone | {"id": 7}
    assert (broken["line"], last["title"]) == (2, "Another")
    assert done.stderr.startswith("Line 2: ")


def test_similar_takes_an_id_or_a_text(synthetic_warehouse):
    [(question_id, title)] = rows(
        synthetic_warehouse, "select question_id, title from marts.review_queue where rank = 1"
    )
    stored = value(
        synthetic_warehouse,
        "select list(similar_question_id order by rank) from marts.similar_questions "
        "where question_id = ?",
        question_id,
    )
    by_id, by_text = (
        [found["question_id"] for found in records(askgrade(synthetic_warehouse, "similar", query))]
        for query in (str(question_id), title)
    )
    assert by_id == stored
    assert question_id in by_text


def test_a_threshold_is_asked_for_in_the_users_terms(synthetic_warehouse):
    [row] = records(askgrade(synthetic_warehouse, "threshold", "--per-day", "0.3"))
    assert 0.25 < row["delivered_per_day"] < 0.35
    refusal = askgrade(synthetic_warehouse, "threshold", "--per-day", "0", succeeds=False)
    assert "No cut-off" in refusal.stderr


def test_the_summary_names_what_was_skipped_and_that_the_data_is_made_up(tiny_warehouse):
    summary = askgrade(tiny_warehouse, "summary").stdout
    assert "not a real site): 40 questions" in summary
    assert "- model_card, risk: It needs 20 bad questions" in summary


def test_without_a_warehouse_a_command_says_how_to_make_one(tmp_path):
    refusal = askgrade(tmp_path / "none.duckdb", "score", "--title", "x", succeeds=False).stderr
    assert "askgrade build" in refusal
    assert list(tmp_path.iterdir()) == []


def test_a_title_cannot_send_codes_to_the_terminal(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    output.show_similar([{"question_id": 1, "is_bad": True, "title": "a\x1b[2Jb"}], as_json=False)
    assert capsys.readouterr().out.endswith("bad      a [2Jb\n")


def test_odd_drafts_cost_no_more_than_their_length_and_huge_ones_are_refused(synthetic_warehouse):
    odd = [
        (unit * 200_000)[:200_000] for unit in ("a", "`", "`a ``", "[a](", "<code>", "*a _", "&a")
    ]
    too_much = ["a" * 200_001, "> " * 501 + "a", "- 1. " * 5000]

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        resource.setrlimit(resource.RLIMIT_DATA, (2**32, 2**32))

    lines = "\n".join(json.dumps({"title": "Odd", "body": body}) for body in odd + too_much)
    done = askgrade(synthetic_warehouse, "score", "-", input=lines, succeeds=False, preexec_fn=cap)
    found = records(done)
    assert all(0 < score["risk"] < 1 for score in found[: len(odd)])
    assert ["limit" in refusal["error"] for refusal in found[len(odd) :]] == [True] * 3
