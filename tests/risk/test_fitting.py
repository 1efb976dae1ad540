from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from askgrade.risk.curves import choose_ramps
from askgrade.risk.features import Feature
from askgrade.risk.model import RiskModel
from askgrade.risk.prediction import predict
from askgrade.risk.recipe import RECIPE, TextRecipe
from askgrade.risk.regression import Shard, fit_calibration, fit_logistic
from askgrade.risk.training import fit_risk_model


def test_the_regression_is_that_of_scikit_learn_on_columns_scaled_by_their_priors():
    random = np.random.default_rng(0)
    values = random.normal(size=(600, 6)).astype(np.float32)
    is_bad = (random.random(600) < expit(values @ [1, -1, 0, 2, 0.5, 1] - 1)).astype(float)
    priors = np.array([0.5, 2, 1, 0.3, 1, 0])

    parts = zip(np.split(values, 3), np.split(is_bad, 3), strict=True)
    shards = [Shard(sparse.csr_array(part[:, :3]), part[:, 3:], bad) for part, bad in parts]
    of_terms, of_counts, intercept = fit_logistic(shards, priors[:3], priors[3:])
    plain = LogisticRegression(tol=1e-8).fit(values * priors, is_bad)
    assert [*of_terms, *of_counts] == pytest.approx(plain.coef_[0] * priors, abs=0.02)
    assert intercept == pytest.approx(plain.intercept_[0], abs=0.02)


def test_calibration_recovers_a_slope_and_a_shift_but_never_reverses_the_order():
    random = np.random.default_rng(0)
    log_odds = random.normal(size=20_000)
    is_bad = (random.random(20_000) < expit(0.5 * log_odds - 1)).astype(float)
    assert fit_calibration(log_odds, is_bad) == pytest.approx((0.5, -1), abs=0.05)
    assert fit_calibration(-log_odds, is_bad)[0] > 0


def test_a_curve_gives_what_its_ramps_give_and_nothing_for_a_missing_value():
    ramps = choose_ramps(np.arange(1000.0) ** 2, examples=500)
    weights = np.random.default_rng(0).normal(size=(len(ramps.means), 2))
    values = np.array([-5, 0, 300, 123_456, 1e9, np.nan])
    effects = ramps.curve(weights).at(values)
    assert effects == pytest.approx(ramps.of(values) @ weights)
    assert effects[-1].tolist() == [0, 0]


def test_few_examples_give_a_straight_line_and_a_constant_gives_no_curve():
    assert len(choose_ramps(np.arange(1000.0), examples=50).knots) == 2
    assert choose_ramps(np.ones(1000), examples=500) is None


@pytest.mark.parametrize(
    ("phrase", "value", "expected"),
    [
        ("{}%", 99.7, "99%"),
        ("{} words", 12345, "12,345 words"),
        ("{} bits", 0.00001234, "0.000012 bits"),
        ("{} tags", 3, "3 tags"),
        ("{} tags", 0, "0 tags"),
        ("{days} ago", 0.01, "14 minutes ago"),
        ("{days} ago", 1000, "2 years ago"),
        ("{days} ago", 0.0001, "moments ago"),
    ],
)
def test_a_value_is_put_in_plain_words(phrase, value, expected):
    assert Feature("name", "family", "topic", phrase, *[None] * 4).describe(value) == expected


def questions_about_ale(prose="Why is it  so Bitter, really?"):
    """Half are bad, and those alone shout in their titles."""
    is_bad = np.arange(60) % 2 == 0
    return pa.table(
        {
            "question_id": np.arange(60),
            "author_id": np.arange(60),
            "is_bad": is_bad,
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


@pytest.mark.parametrize(("prose", "expected"), [("", False), ("Why?", True)])
def test_a_model_knows_whether_it_learnt_from_bodies(prose, expected):
    weights = fit_risk_model(questions_about_ale(prose), [])
    assert RiskModel.from_table(weights, RECIPE).reads_bodies is expected
