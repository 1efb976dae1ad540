from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from askgrade.risk import ablation, readings
from askgrade.risk.backtest import backtest
from askgrade.risk.curves import choose_basis, linear_basis
from askgrade.risk.features import Statement
from askgrade.risk.model import RiskModel
from askgrade.risk.prediction import predict
from askgrade.risk.recipe import RECIPE, TextRecipe
from askgrade.risk.regression import fit_calibration, fit_lasting_calibration, fit_logistic
from askgrade.risk.training import fit_risk_model


def test_the_regression_minimises_the_penalised_loss_of_the_marked_rows():
    random = np.random.default_rng(0)
    values = random.normal(size=(600, 6)).astype(np.float32)
    is_bad = random.random(600) < expit(values @ [1, -1, 0, 2, 0.5, 1])
    rows, priors = np.arange(600) < 400, np.array([0.5, 1, 1, 0.1, 1, 0])
    is_bad[~rows] = True

    def loss(weights):
        log_odds = values[rows, :5] @ weights
        penalty = np.sum((weights / priors[:5]) ** 2) / 2
        return np.sum(np.logaddexp(0, log_odds) - is_bad[rows] * log_odds) + penalty

    weights = fit_logistic(sparse.csr_array(values), is_bad, rows, priors)
    assert weights == pytest.approx([*minimize(loss, np.zeros(5)).x, 0], abs=0.05)


def test_calibration_recovers_a_slope_and_a_shift_but_never_reverses_the_order():
    random = np.random.default_rng(0)
    log_odds = random.normal(size=20_000)
    is_bad = (random.random(20_000) < expit(0.5 * log_odds - 1)).astype(float)
    assert fit_calibration(log_odds, is_bad) == pytest.approx((0.5, -1), abs=0.05)
    assert fit_calibration(-log_odds, is_bad)[0] > 0


def test_a_curve_rises_by_its_weights_around_zero_and_a_missing_value_has_no_effect():
    training = np.arange(101.0)
    basis = choose_basis(training, examples=100)
    assert basis.knots.tolist() == [1, 40, 80, 99]
    weights = np.array([[2.0], [-1.0], [4.0]])
    values = np.array([-5, 1, 40, 60, 99, 1e9, np.nan])
    effects = basis.curve(weights).at(values)
    assert effects[:-1, 0] - effects[0] == pytest.approx([0, 0, 2, 1.5, 5, 5])
    assert effects[-1] == 0
    assert basis.curve(weights).at(training).mean() == pytest.approx(0)
    assert np.ptp(basis.of(values) @ weights - effects) == pytest.approx(0)


def test_the_sites_rate_has_an_effect_beyond_its_training_values():
    curve = linear_basis(np.array([-1.2, -0.8, np.nan]), reach=2).curve(np.array([[0.5]]))
    assert curve.at(np.array([-1, 0.5, 9, np.nan]))[:, 0] == pytest.approx([0, 0.75, 1, 0])


def test_half_of_a_periods_excess_of_bad_questions_is_expected_to_last():
    random = np.random.default_rng(0)
    log_odds = random.normal(size=20_000)
    is_bad = random.random(20_000) < expit(log_odds + 0.8)
    assert fit_lasting_calibration(log_odds, is_bad) == pytest.approx((1, 0.4), abs=0.05)


def test_few_examples_give_a_straight_line_and_a_constant_gives_no_curve():
    assert len(choose_basis(np.arange(1000.0), examples=50).knots) == 2
    assert choose_basis(np.ones(1000), examples=500) is None


@pytest.mark.parametrize(
    ("phrase", "value", "expected"),
    [
        ("{n}%", 99.7, "99%"),
        ("{n} word{s}", 12345, "12,345 words"),
        ("{n} tag{s}", 1, "one tag"),
        ("{n} tag{s}", 3, "3 tags"),
        ("about {usual}", 0, "about 1,200"),
        ("{days} ago", 0.01, "14 minutes ago"),
        ("{days} ago", 1000, "2 years ago"),
        ("{days} ago", 0.0001, "moments ago"),
    ],
)
def test_a_value_is_put_in_plain_words(phrase, value, expected):
    assert Statement(None, None, phrase).describe(value, 1234) == expected


def questions_about_ale(prose="Why is it  so Bitter, really?"):
    """Half are bad, and those alone shout in their titles."""
    is_bad = np.arange(60) % 2 == 0
    return pa.table(
        {
            "encoder_log_odds": pa.nulls(60, readings.SCHEMA.field(0).type),
            "question_id": np.arange(60),
            "author_id": np.arange(60),
            "is_author_known": [True] * 60,
            "is_bad": is_bad,
            "is_duplicate": [False] * 60,
            "problem": pa.nulls(60, pa.string()),
            "title": np.where(is_bad, "URGENT fermenting ale!", "Fermented ale or lager"),
            "prose": [prose] * 60,
            "code": [""] * 60,
            "tags": ["ale home-brew"] * 60,
        }
    )


def risks(weights, recipe):
    model = RiskModel.from_table(weights, recipe)
    return predict(model, questions_about_ale(), [])["risk"].to_pylist()


@pytest.mark.parametrize(
    "change",
    [
        {"max_characters": 6},
        {"is_lowered": True},
        {"start_mark": "<"},
        {"pattern": r"\S+"},
        {"stem_letters": 3},
        {"max_ngram": 1},
        {"norm_power": 1.0},
    ],
    ids=str,
)
def test_stored_weights_are_scored_by_their_own_recipe_after_a_release_changes_it(
    change, monkeypatch
):
    weights, stored = fit_risk_model(questions_about_ale(), []), RECIPE.to_table()
    before = risks(weights, RECIPE)
    monkeypatch.setitem(RECIPE.fields, "title", replace(RECIPE.fields["title"], **change))
    assert risks(weights, RECIPE) != pytest.approx(before)
    assert risks(weights, TextRecipe.from_table(stored[::-1])) == before


def test_the_weights_do_not_depend_on_the_number_of_cores(monkeypatch):
    def weights(cores):
        monkeypatch.setenv("LOKY_MAX_CPU_COUNT", str(cores))
        return fit_risk_model(questions_about_ale(), [])

    assert weights(1) == weights(2)


@pytest.mark.parametrize("bad_rows", [slice(10), slice(40, 50)])
def test_a_site_whose_bad_questions_all_fall_in_one_fold_is_fitted(bad_rows, monkeypatch):
    monkeypatch.setattr(ablation, "_ABLATION_QUESTIONS", 10)
    is_bad = np.zeros(60, bool)
    is_bad[bad_rows] = True
    questions = questions_about_ale().drop_columns("is_bad").append_column("is_bad", [is_bad])
    questions = questions.append_column("split", [["train"] * 50 + ["test"] * 10])
    risk = backtest(questions, [])["risk"].to_numpy()
    assert ((risk > 0) & (risk < 1)).all()
