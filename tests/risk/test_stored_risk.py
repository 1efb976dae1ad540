"""The risk model's tables, against scikit-learn and against plain counting."""

import duckdb
import numpy as np
import pytest
from scipy.special import logit
from sklearn import metrics
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from askgrade.risk.backtest import backtest
from askgrade.risk.features import read_features
from tests.building import rows, value


def frame(db, query):
    return db.sql(query).df()


@pytest.mark.parametrize("split", ["train", "test"])
@pytest.mark.parametrize("column", ["risk", "text_risk"])
def test_random_outcomes_cannot_be_predicted(unplanted_warehouse, split, column):
    query = f"select is_bad, {column} from marts.question_risk where split = ?"
    is_bad, risk = np.array(rows(unplanted_warehouse, query, split)).T
    standard_error = np.sqrt((len(risk) + 1) / (12 * is_bad.sum() * (1 - is_bad).sum()))
    assert metrics.roc_auc_score(is_bad, risk) == pytest.approx(0.5, abs=3 * standard_error)


def test_test_outcomes_and_authors_reach_only_what_they_may(db):
    features = read_features(db.table("intermediate.int_risk_feature_list").to_arrow_table())
    about_authors = [f.name for f in features if f.family in ("author", "popularity")]

    def risks(replacements):
        settled = db.sql(
            f"""select * replace ({replacements}) from intermediate.int_risk_inputs
            where split != 'new' and hash(question_id) % 4 = 0 order by asked_at, question_id"""
        )
        predicted = backtest(settled.to_arrow_table(), features)
        return predicted.select(["risk", "text_risk", "duplicate_risk", "reasons"])

    usual = risks("is_bad as is_bad")
    flipped = (f"{name} != (split = 'test') as {name}" for name in ("is_bad", "is_duplicate"))
    assert risks(", ".join(flipped)) == usual
    scrambled = risks(", ".join(f"question_id % 11 as {name}" for name in about_authors))
    text_risks = [table["text_risk"].to_numpy() for table in (scrambled, usual)]
    assert text_risks[0] == pytest.approx(text_risks[1], abs=0.01)
    assert np.abs(scrambled["risk"].to_numpy() - usual["risk"].to_numpy()).max() > 0.05


def test_a_fold_is_ranked_by_a_model_that_saw_no_later_outcome(db):
    features = read_features(db.table("intermediate.int_risk_feature_list").to_arrow_table())
    settled = db.sql(
        """select * replace (if(row_number() over in_order > 1000, 'test', 'train') as split)
        from intermediate.int_risk_inputs window in_order as (order by asked_at, question_id)
        order by asked_at, question_id limit 1001"""
    ).to_arrow_table()
    is_bad = settled["is_bad"].to_numpy()
    # The last fold's outcomes are shuffled, which leaves the number of knots as it was.
    shuffled = np.r_[is_bad[:800], np.random.default_rng(0).permutation(is_bad[800:])]
    changed = settled.drop_columns("is_bad").append_column("is_bad", [shuffled])
    before, after = (
        logit(backtest(t, features)["text_risk"].to_numpy()) for t in (settled, changed)
    )
    assert np.corrcoef(before[200:1000], after[200:1000])[0, 1] == pytest.approx(1, abs=1e-9)
    assert np.corrcoef(before[:200], after[:200])[0, 1] < 0.999


def test_the_splits_are_in_order_of_time(db):
    train, test, new = db.sql(
        """select count(*), min(asked_at), max(asked_at) from marts.question_risk
        group by split order by min(asked_at)"""
    ).fetchall()
    assert train[2] <= test[1] <= test[2] <= new[1]
    assert test[0] / (train[0] + test[0]) == pytest.approx(0.2, abs=0.001)


def test_a_question_with_no_author_is_judged_on_its_text(db):
    found = frame(
        db,
        """select risk, text_risk from marts.question_risk join marts.questions using (question_id)
        where author_id is null""",
    )
    assert len(found) > 10
    assert found.risk.tolist() == found.text_risk.tolist()


def test_the_card_agrees_with_scikit_learn(db):
    test = frame(db, "from marts.question_risk where split = 'test'")
    [card] = frame(db, "from studies.risk_scores where method = 'risk'").itertuples()
    assert card.roc_auc == pytest.approx(metrics.roc_auc_score(test.is_bad, test.risk))
    assert card.brier == pytest.approx(metrics.brier_score_loss(test.is_bad, test.risk))
    assert card.average_precision == pytest.approx(
        metrics.average_precision_score(test.is_bad, test.risk)
    )
    assert 0.75 < card.roc_auc_low < card.roc_auc < card.roc_auc_high < 0.9


def test_each_threshold_delivers_what_counting_gives(db):
    test = frame(db, "from marts.question_risk where split = 'test'")
    thresholds = frame(db, "from marts.thresholds where delivered_flagged > 0")
    assert len(thresholds) > 100
    for row in thresholds.itertuples():
        flagged = test.risk >= row.threshold
        assert row.delivered_flagged == flagged.sum()
        assert row.delivered_precision == pytest.approx(test.is_bad[flagged].mean())
        assert row.delivered_recall == pytest.approx(flagged[test.is_bad].mean())
        if row.delivered_passed:
            assert row.delivered_safety == pytest.approx(1 - test.is_bad[~flagged].mean())


@pytest.mark.parametrize(
    ("goal", "target", "allowed", "best"),
    [
        ("precision", 0.7, "promised_precision >= 0.7", "promised_recall"),
        ("recall", 0.6, "promised_recall >= 0.6", "promised_precision"),
        ("safety", 0.95, "promised_safety >= 0.95", "promised_passed"),
    ],
)
def test_a_goal_picks_the_best_promise_that_meets_it(db, goal, target, allowed, best):
    picked = frame(db, f"from marts.pick_threshold('{goal}', {target})").query(allowed)
    assert picked[best].tolist() == [frame(db, "from marts.thresholds").query(allowed)[best].max()]


def test_the_queue_holds_the_open_unsettled_questions_riskiest_first(db):
    queue = frame(db, "from marts.review_queue order by rank")
    waiting = frame(
        db, "from marts.questions where not is_settled and closed_at is null and deleted_at is null"
    )
    assert sorted(queue.question_id) == sorted(waiting.question_id)
    assert queue.risk.is_monotonic_decreasing
    assert all(1 <= len(reasons) <= 5 for reasons in queue.reasons)


def test_reasons_are_true_of_their_questions_and_name_planted_causes(db):
    found = frame(
        db,
        """select reason, effect,
            regexp_matches(body_html, '<pre><code>\\s*\\S\\s*[^<\\s]') as has_code
        from marts.question_reasons join marts.questions using (question_id)
        where reason in ('no code set out in a block', 'one code block')""",
    )
    assert len(found) > 500
    assert (found.has_code == (found.reason == "one code block")).all()
    assert (found.effect[~found.has_code] > 0).all()


def test_too_few_examples_give_no_model_and_a_reason(tiny_warehouse):
    reason = value(tiny_warehouse, "select reason from studies.experiments where name = 'risk'")
    assert "It needs 20 bad questions" in reason
    assert value(tiny_warehouse, "select count(*) from marts.question_risk") == 0


@pytest.mark.parametrize(
    ("name", "least"), [("so-2012", 0.85), ("so-2018", 0.77), ("travel-2017-08", 0.67)]
)
def test_the_model_beats_both_papers_on_real_questions(real_warehouse, name, least):
    areas = dict(rows(real_warehouse(name), "select method, roc_auc from studies.risk_scores"))
    assert areas["risk"] >= least > max(areas["tree"], areas["naive_bayes"])


def test_the_risk_is_calibrated_at_a_natural_rate_of_bad_questions(real_warehouse):
    query = "select calibration_error from studies.risk_scores where method = 'risk'"
    assert value(real_warehouse("so-2018"), query) < 0.04


def test_small_sites_do_no_worse_than_plain_tf_idf(real_warehouse):
    gains = []
    for name in ["apple.meta-2017-08", "atheism-2011-03", "beer-2020-05", "economics-2012-05"]:
        with duckdb.connect(real_warehouse(name), read_only=True) as db:
            questions = frame(
                db,
                """select concat_ws(' ', title, prose, code) as text, split, is_bad, risk
                from marts.question_risk join intermediate.int_question_text using (question_id)""",
            )
        train, test = (questions[questions.split == split] for split in ("train", "test"))
        plain = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), LogisticRegression())
        guesses = plain.fit(train.text, train.is_bad.astype(bool)).decision_function(test.text)
        ours, theirs = (
            metrics.roc_auc_score(test.is_bad.astype(bool), risk) for risk in (test.risk, guesses)
        )
        gains.append(ours - theirs)
    assert np.mean(gains) >= 0, gains
