"""The documented model, from the build to a draft, on a site whose rule is known."""

import json
import shutil

import numpy as np
import pytest
from scipy.special import logit
from sklearn.metrics import roc_auc_score

from askgrade.drafts.records import Draft
from askgrade.scoring.score import score_drafts
from tests.building import askgrade, dbt_build, rebuilt, rows, value
from tests.encoder.world import ANIMALS, FOODS, REWORDED, telling_sentence


def test_the_encoder_learns_what_words_cannot_and_the_summary_says_so(world):
    site = world()
    areas = dict(rows(site, "select method, roc_auc from studies.risk_scores"))
    # A perfect reader would reach 0.9.
    assert areas["risk"] > 0.82
    assert areas["tfidf_logistic"] < 0.7
    added = value(site, "select roc_auc_added from studies.risk_ablation where family = 'encoder'")
    assert added > 0.15
    assert f"The encoder changes the risk's AUC by +{added:.3f}" in askgrade(site, "summary").stdout
    assert value(site, "select status from studies.experiments where name = 'encoder'") == "ran"


def test_the_parts_still_add_up_and_no_learnt_question_gets_an_encoders_part(world):
    parts = rows(
        world(),
        """
        select risk, sum(effect), count_if(topic = 'encoder') = 1,
            split != 'train' or is_calibration
        from marts.question_risk join marts.question_parts using (question_id)
        group by question_id, risk, split, is_calibration
        """,
    )
    risks, sums, has_part, is_later = map(np.array, zip(*parts, strict=True))
    assert logit(risks) == pytest.approx(sums, abs=0.005)
    assert has_part.tolist() == is_later.tolist()


def test_the_reason_quotes_the_sentence_that_decides(world):
    reasons = rows(
        world(),
        """
        select reason, effect, phrases, body_html from marts.question_reasons
        join marts.questions using (question_id) where topic = 'encoder' and abs(effect) > 0.5
        """,
    )
    deciding = {telling_sentence(word) for word in FOODS + ANIMALS}
    assert len(reasons) > 200
    assert np.mean([bool(phrases) and phrases[0] in deciding for _, _, phrases, _ in reasons]) > 0.9
    for reason, effect, phrases, _ in reasons:
        assert ("fared badly" if effect > 0 else "fared well") in reason
        assert all(phrase in reason for phrase in phrases)


def test_no_sentence_is_blamed_for_what_the_code_does(world):
    body = f"It was late on Monday. We had the window open.\n\n    {' '.join(FOODS[:12])}"
    [score] = score_drafts([Draft("What was in the shed or the yard?", body)], world())
    [reason] = [each["reason"] for each in score["reasons"] if each["topic"] == "encoder"]
    assert reason == "as a whole, it reads like questions that fared badly"


def test_a_new_question_scored_as_a_draft_gets_its_stored_risk(world):
    stored = rows(
        world(),
        """
        select title, body_html, [], null, questions.asked_at, true, risk
        from marts.question_risk join marts.questions using (question_id) where split = 'new'
        """,
    )
    scores = score_drafts([Draft(*row[:6]) for row in stored], world())
    assert len(scores) > 20
    # In bfloat16 a reading depends a little on the batch that it is in.
    assert [each["risk"] for each in scores] == pytest.approx([r[6] for r in stored], abs=0.02)


def test_an_original_is_found_with_no_word_in_common(world):
    scores = score_drafts([Draft(title) for title in REWORDED.values()], world())
    assert [score["duplicates"][0]["title"] for score in scores] == list(REWORDED)
    assert not {each["title"] for score in scores for each in score["similar"]} & set(REWORDED)


def test_the_file_alone_scores_and_rebuilds_offline_without_tuning_again(
    world, tmp_path, monkeypatch
):
    copy = shutil.copy(world(), tmp_path / "copy.duckdb")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    drafts = [{"title": "What was it?", "body": telling_sentence(w)} for w in ("risotto", "lemur")]
    (file := tmp_path / "drafts.jsonl").write_text("\n".join(map(json.dumps, drafts)))
    food, animal = map(json.loads, askgrade(copy, "score", file).stdout.splitlines())
    assert food["risk"] > 0.5 > animal["risk"]

    again = rebuilt(dbt_build(copy, seed=1, reviews_per_day=1, very_good_score=3))
    assert again
    assert not [name for name in again if "encoder" in name or "embed" in name]


def test_scoring_without_the_extra_says_how_to_get_it(world, request):
    site = world()
    request.getfixturevalue("without_the_extra")
    refused = askgrade(site, "score", "--title=Why?", succeeds=False)
    assert 'pip install ".[encoder]"' in refused.stderr


def test_random_outcomes_cannot_be_predicted_with_the_encoder(world):
    site = world(planted=False)
    read = rows(
        site,
        """
        select is_bad, risk, encoder_log_odds['is_bad'] from marts.question_risk
        join intermediate.int_encoder_readings using (question_id) where split != 'new'
        """,
    )
    is_bad, *scores = np.array(read).T
    standard_error = np.sqrt((len(is_bad) + 1) / (12 * is_bad.sum() * (1 - is_bad).sum()))
    for score in scores:
        assert roc_auc_score(is_bad, score) == pytest.approx(0.5, abs=3 * standard_error)
    assert "did not clearly improve" in " ".join(askgrade(site, "summary").stdout.split())
    assert value(site, "select count(*) from marts.question_parts where topic = 'encoder'") == 0
