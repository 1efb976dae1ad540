"""Drafts go through the same code as stored questions."""

import math
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askgrade.drafts.records import Draft
from askgrade.errors import AskgradeError
from askgrade.scoring.features import draft_features
from askgrade.scoring.score import score_drafts
from askgrade.scoring.snapshot import open_snapshot
from tests.building import rows, value

NEW = """
    select risk, text_risk, title, text, tags, author_id, questions.asked_at, question_id,
        (select list(similar_question_id order by rank) from marts.similar_questions as found
        where found.question_id = questions.question_id)
    from marts.question_risk join marts.questions using (question_id)
    join staging.stg_post_history on post_id = question_id and post_history_type_id = 2
    where split = 'new'
"""


def test_a_new_question_scored_as_a_draft_gets_its_stored_risk(synthetic_warehouse):
    stored = rows(synthetic_warehouse, NEW)
    drafts = [Draft(*row[2:7], id=row[7]) for row in stored]
    scores = score_drafts(drafts, synthetic_warehouse)
    assert len(scores) > 20
    for row, score in zip(stored, scores, strict=True):
        assert (score["risk"], score["text_risk"], score["id"]) == pytest.approx((*row[:2], row[7]))
        assert [similar["question_id"] for similar in score["similar"]] == row[8]
    assert score_drafts(drafts[3:4], synthetic_warehouse) == scores[3:4]


def test_the_author_counts_only_for_what_precedes_the_draft(synthetic_warehouse):
    author = value(
        synthetic_warehouse, "select arg_max(owner_user_id, score) from staging.stg_posts"
    )
    start = value(synthetic_warehouse, "select min(created_at) from staging.stg_users")
    draft = Draft("How do I sort a list?", "It fails.", ("python",), author)
    early = replace(draft, asked_at=start - timedelta(days=1))
    known, stranger, nobody, known_early, stranger_early = score_drafts(
        [
            draft,
            replace(draft, author_id=10**9),
            replace(draft, author_id=None),
            early,
            replace(early, author_id=10**9),
        ],
        synthetic_warehouse,
    )
    assert known["risk"] != stranger["risk"]
    assert known["text_risk"] == stranger["text_risk"] == nobody["risk"]
    assert known_early["risk"] == stranger_early["risk"]
    assert known_early["similar"] == []


def test_a_careless_draft_is_riskier_and_is_told_why(synthetic_warehouse):
    careless, careful = score_drafts(
        [
            Draft("help plz", "it doesnt work!!! urgent"),
            Draft("Why does sort fail?", "I expected a list, but got an error.\n\n    sort(x)\n"),
        ],
        synthetic_warehouse,
    )
    assert careless["risk"] > careful["risk"]
    [code] = [reason for reason in careless["reasons"] if reason["topic"] == "code"]
    assert (code["reason"][:7], code["effect"] > 0, bool(code["advice"])) == ("no code", True, True)


def test_what_closing_adds_to_a_saved_question_does_not_count(synthetic_warehouse):
    notice = "<blockquote><p><strong>Possible Duplicate:</strong> <a>Sort</a></p></blockquote>\n"
    clean = Draft("Sort a list", "<p>It fails.</p>", is_html=True)
    closed = replace(clean, title="Sort a list [closed]", body=notice + clean.body)
    first, second = score_drafts([clean, closed], synthetic_warehouse)
    assert second | {"title": clean.title} == first


ODD = ["`", "*", "<", ">", "[", "&", "\x00", " ", "\n", ".", "<code>", "é", "字", "'", "@", "a"]


@settings(max_examples=15)
@given(st.lists(st.text() | st.lists(st.sampled_from(ODD)).map("".join), min_size=10, max_size=20))
def test_every_metric_is_finite_or_null_on_any_text(synthetic_warehouse, texts):
    drafts = [Draft(text[:100] + "?", text, author_id=1) for text in texts]
    features = draft_features(open_snapshot(synthetic_warehouse), drafts)[0].to_pylist()
    numbers = [number for row in features for number in row.values() if isinstance(number, float)]
    assert len(features) == len(drafts)
    assert all(map(math.isfinite, numbers))
    assert all(0 < score["risk"] < 1 for score in score_drafts(drafts, synthetic_warehouse))


def test_scoring_without_a_model_says_why(tiny_warehouse):
    with pytest.raises(AskgradeError, match=r"no risk model.*needs 20 bad"):
        score_drafts([Draft("Anything")], tiny_warehouse)


def test_a_model_that_learnt_from_titles_alone_ignores_bodies_and_tags(real_warehouse):
    bare = Draft("Do I need a visa for a layover in Doha?")
    full = replace(bare, body="plz help, it is urgent!!!", tags=("visas", "doha"))
    first, second = score_drafts([bare, full], real_warehouse("travel-2017-08"))
    assert first == second
