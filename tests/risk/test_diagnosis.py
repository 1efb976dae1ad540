"""Duplicates, their originals, the kind of problem and newcomers, against plain counting."""

import duckdb
import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from askgrade.drafts.records import Draft
from askgrade.duplicates.ranking import FIXED_WEIGHTS
from askgrade.scoring.score import score_drafts
from tests.building import rows, value


def card(warehouse):
    scores = rows(warehouse, "select measure, method, score from studies.diagnosis_scores")
    return {(measure, method): score for measure, method, score in scores}


def test_most_of_travels_originals_are_among_the_candidates(real_warehouse):
    travel = real_warehouse("travel-2017-08")
    duplicates = rows(
        travel,
        """
        select list(related_post_id), (
            select list(original_question_id order by rank) from marts.duplicate_candidates
            where question_id = post_id
        )
        from staging.stg_post_links join marts.question_risk as asked on post_id = asked.question_id
        join marts.questions as original on related_post_id = original.question_id
        where link_type_id = 3 and split = 'test' and original.asked_at < asked.asked_at
        group by post_id
        """,
    )
    for measure, depth, least in [("original_first", 1, 0.25), ("original_in_top_9", 9, 0.55)]:
        share = np.mean(
            [bool({*links} & {*(ranked or [])[:depth]}) for links, ranked in duplicates]
        )
        assert card(travel)[measure, "askgrade"] == pytest.approx(share)
        assert share > max(least, 2 * card(travel)[measure, "text_search"])


def test_the_duplicate_risk_is_calibrated_and_beats_plain_tf_idf(real_warehouse):
    travel = real_warehouse("travel-2017-08")
    with duckdb.connect(travel, read_only=True) as db:
        questions = db.sql("from marts.question_risk join marts.questions using (question_id)").df()
    train, test = (questions[questions.split == split] for split in ("train", "test"))
    plain = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), LogisticRegression())
    guesses = plain.fit(train.title, train.is_duplicate).decision_function(test.title)
    area = roc_auc_score(test.is_duplicate, test.duplicate_risk)
    assert area > roc_auc_score(test.is_duplicate, guesses)
    assert card(travel)["duplicate_roc_auc", "askgrade"] == pytest.approx(area)
    for _, group in test.groupby("is_likely_duplicate"):
        assert group.duplicate_risk.mean() == pytest.approx(group.is_duplicate.mean(), abs=0.1)


def test_candidates_are_earlier_and_share_out_no_more_than_the_duplicate_risk(db):
    found = db.sql(
        """
        select
            bool_and(original.asked_at < asked.asked_at), list(rank order by rank),
            list(probability order by rank), any_value(duplicate_risk)
        from marts.duplicate_candidates join marts.question_risk as asked using (question_id)
        join marts.questions as original on original_question_id = original.question_id
        group by asked.question_id
        """
    ).fetchall()
    assert len(found) > 1000
    for is_earlier, ranks, chances, duplicate_risk in found:
        assert is_earlier
        assert ranks == list(range(1, 10))[: len(ranks)]
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) <= duplicate_risk * 1.001


def test_a_new_question_scored_as_a_draft_gets_its_stored_originals(synthetic_warehouse):
    stored = rows(
        synthetic_warehouse,
        """
        select title, body_html, tags, author_id, questions.asked_at, true, duplicate_risk,
            list(original_question_id order by rank), list(probability order by rank)
        from marts.question_risk join marts.questions using (question_id)
        join marts.duplicate_candidates using (question_id) where split = 'new' group by all
        """,
    )
    scores = score_drafts([Draft(*row[:6]) for row in stored], synthetic_warehouse)
    assert len(scores) > 20
    for (*_, duplicate_risk, originals, chances), score in zip(stored, scores, strict=True):
        assert score["duplicate_risk"] == pytest.approx(duplicate_risk)
        assert [each["question_id"] for each in score["duplicates"]] == originals
        assert [each["probability"] for each in score["duplicates"]] == pytest.approx(chances)


def test_a_site_with_no_links_ranks_a_copys_original_first_by_fixed_weights(real_warehouse):
    site = real_warehouse("so-2018")
    assert value(site, "select original_weights from serving.release") == FIXED_WEIGHTS
    copied = rows(site, "select question_id, title from marts.questions order by 1 desc limit 30")
    scores = score_drafts([Draft(title) for _, title in copied], site)
    assert [score["duplicates"][0]["title"] for score in scores] == [title for _, title in copied]


def test_the_close_reason_is_named_far_better_than_by_guessing(real_warehouse):
    site = real_warehouse("so-2012")
    is_right, is_named = np.transpose(
        rows(
            site,
            """
            select arg_max(problem, probability) = close_reason, bool_or(is_likely)
            from marts.question_problems join marts.question_risk as risks using (question_id)
            join marts.questions using (question_id)
            where split = 'test' and risks.is_bad group by question_id, close_reason
            """,
        )
    )
    assert card(site)["problem_right", "askgrade"] == pytest.approx(is_right.mean(), abs=0.001)
    assert card(site)["problem_right", "commonest_guess"] < 0.45 < 0.65 < is_right.mean()
    assert is_right[is_named].mean() > 0.75
    error = value(site, "select calibration_error from studies.risk_scores where method = 'risk'")
    assert error < 0.035


def test_no_problem_is_named_where_they_were_dealt_at_random(synthetic_warehouse):
    assert rows(synthetic_warehouse, "from marts.question_problems") == []
    assert score_drafts([Draft("plz help")], synthetic_warehouse)[0]["problems"] == []


def test_a_newcomer_is_one_whose_account_is_under_30_days_old(real_warehouse):
    count = "select bad_count + good_count from studies.risk_by_asker where method = 'risk' and "
    newcomers = count + "asker = 'newcomer'"
    assert value(real_warehouse("so-2012"), newcomers) == value(
        real_warehouse("so-2012"),
        """select count(*) from marts.question_risk as risks
        join marts.questions using (question_id) join staging.stg_users on author_id = user_id
        where split = 'test' and risks.asked_at < created_at + interval 30 day""",
    )
    # This sample has no accounts, and nearly nine askers in ten have no earlier question in it.
    sample = real_warehouse("so-2018")
    assert 0 < value(sample, newcomers) < value(sample, count + "asker = 'established'") / 2
