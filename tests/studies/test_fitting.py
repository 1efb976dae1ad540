from itertools import islice

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from askgrade.studies.quality.genetic import Generation, evolve, fitness, on_grid, until_stalled
from askgrade.studies.quality.scaling import centred_ranks, min_max, usual_value
from askgrade.studies.quality.study import QualitySettings, fit_quality_functions
from askgrade.studies.samples import Plan
from askgrade.studies.trees.study import TreeSettings, fit_trees

METRICS = pa.table({"position": [1, 2], "metric": ["a", "b"], "metric_set": ["surface"] * 2})
QUALITY, TREES = QualitySettings(0, 5, 16, 5, 1000), TreeSettings(0, 5, 5, 0.25, 1000)
FORWARD = Plan("forward", False, 1, 50)


def samples(dataset, signal=2.0, change_test=False):
    rng = np.random.default_rng(0)
    a, b, noise = rng.normal(size=(3, 1200))
    is_test = np.arange(1200) >= 600
    changed = is_test & change_test
    return pa.table(
        {
            "dataset": [dataset] * 1200,
            "role": np.where(is_test, "test", "train"),
            "question_id": np.arange(1200),
            "is_bad": (signal * a + noise > 0) ^ changed,
            "a": a + 50 * changed,
            "b": b,
        }
    )


def test_scaling_is_learnt_from_the_reference_alone():
    reference, values = np.array([0.0, 10, 10, 40]), np.array([0.0, 10, 99])
    assert min_max(values, reference).tolist() == [0, 0.25, 1]
    assert min_max(values, np.array([5.0, 5])).tolist() == [0, 0, 0]
    assert centred_ranks(values, reference).tolist() == [-0.75, 0, 1]
    assert usual_value(np.r_[reference, np.nan]) == 10
    assert usual_value(np.array([np.nan])) == 0


def test_fitness_is_the_share_whose_quality_has_the_right_sign():
    features = np.tile([[1.0, 0], [0, 1], [0, 0], [1, 1]], (700, 1))
    is_bad = np.tile([True, False, False, True], 700)
    individuals = np.array([[-1, 0.5], [1, -0.5], [-0.5, 1]])
    assert fitness(individuals[None], features[None], is_bad[None]).tolist() == [[1, 0.25, 0.75]]


@settings(max_examples=15)
@given(seed=st.integers(0, 1000), population=st.integers(4, 30))
def test_the_best_individual_never_worsens_and_stays_in_bounds(seed, population):
    rng = np.random.default_rng(seed)
    features, is_bad = on_grid(rng.random((100, 4))), rng.random(100) < 0.5
    history = list(islice(evolve([(features, is_bad)], population, seed)[0], 15))
    best = [generation.best_fitness for generation in history]
    assert best == sorted(best)
    assert best == [np.mean((features @ g.best_weights < 0) == is_bad) for g in history]
    assert max(abs(generation.best_weights).max() for generation in history) <= 1


def test_problems_that_are_bred_in_step_get_the_results_that_they_have_alone():
    rng = np.random.default_rng(0)
    problems = [(on_grid(rng.random((size, 3))), rng.random(size) < 0.5) for size in (40, 9, 33)]

    def history(search):
        return [(*g.best_weights, g.best_fitness, g.mean_fitness) for g in islice(search, 8)]

    alone = [history(evolve([problem], 12, 5)[0]) for problem in problems]
    assert list(map(history, evolve(problems, 12, 5))) == alone


def test_evolution_recovers_a_planted_linear_function():
    features = on_grid(np.random.default_rng(0).uniform(-1, 1, (2000, 10)))
    planted = np.linspace(-1, 1, 10)
    history = until_stalled(evolve([(features, features @ planted < 0)], 64, 0)[0], 30)
    assert history[0].best_fitness < 0.85
    assert history[-1].best_fitness > 0.97
    assert np.corrcoef(history[-1].best_weights, planted)[0, 1] > 0.99


def test_the_search_stops_only_after_its_patience_runs_out():
    generations = (Generation(None, best, 0) for best in [1, 1, 2, 2, 2, 3])
    assert len(until_stalled(generations, 2)) == 5


def test_nothing_about_the_test_questions_shapes_a_forward_fit():
    def learnt(rows):
        functions = fit_quality_functions(rows, METRICS, [FORWARD], QUALITY).to_pylist()
        [tree] = fit_trees(rows, METRICS, [FORWARD], TREES).to_pylist()
        return (
            [(fit["weights"], fit["qualities"][:600]) for fit in functions],
            [(node["rule"], node["grown_bad"]) for node in tree["nodes"]],
        )

    assert learnt(samples("forward")) == learnt(samples("forward", change_test=True))


def test_cross_validation_gives_an_overgrown_tree_no_credit_for_noise():
    [fit] = fit_trees(
        samples("extremes", signal=0), METRICS, [Plan("extremes", True, 1, 50)], TREES
    ).to_pylist()
    assert len(fit["nodes"]) > 30
    assert roc_auc_score(fit["test_is_bad"], fit["test_risks"]) == pytest.approx(0.5, abs=0.07)


def test_a_capped_tree_is_still_measured_on_every_test_question():
    capped = TreeSettings(0, 5, 5, 0.25, max_fit_size=100)
    [fit] = fit_trees(
        samples("extremes"), METRICS, [Plan("extremes", True, 1, 50)], capped
    ).to_pylist()
    assert (fit["nodes"][0]["grown_size"], fit["nodes"][0]["test_size"]) == (100, 600)
    assert len(fit["test_risks"]) == 600


@pytest.mark.parametrize(("fit", "chosen"), [(fit_trees, TREES), (fit_quality_functions, QUALITY)])
def test_the_order_of_the_rows_changes_no_fit(fit, chosen):
    rows = samples("graded")
    shuffled = rows.take(np.random.default_rng(1).permutation(len(rows)))
    first, second = (
        fit(table, METRICS, [Plan("graded", fit is fit_trees, 1, 50)], chosen)
        for table in (rows, shuffled)
    )
    assert len(first) > 0
    assert first.equals(second)


def test_a_leaf_shrinks_to_what_the_plan_has_room_for():
    rows, chosen = samples("extremes"), TreeSettings(0, 5, 400, 0.25, 1000)
    [fit] = fit_trees(rows, METRICS, [Plan("extremes", True, 1, 100)], chosen).to_pylist()
    assert 100 <= min(node["grown_size"] for node in fit["nodes"]) < 400


def test_each_repeat_deals_new_folds_and_tests_every_question_once():
    is_bad = np.arange(40) < 20
    splits = list(Plan("mixed", True, 3, 50).splits(is_bad, 4, seed=0))
    tested = np.array([outside for _, outside in splits])
    assert (np.sort(tested.reshape(3, 40)) == np.arange(40)).all()
    assert len(np.unique(tested, axis=0)) == 12
    assert all(not set(inside) & set(outside) for inside, outside in splits)


@pytest.mark.parametrize(("signal", "low", "high"), [(0, 0.35, 0.62), (2, 0.8, 1)])
def test_a_cross_validated_quality_finds_a_signal_and_no_noise(signal, low, high):
    rng = np.random.default_rng(0)
    # Thirty metrics on a hundred questions would fit any outcomes that they had seen.
    values, names = rng.normal(size=(30, 100)), [f"m{number}" for number in range(30)]
    is_bad = signal * values[:10].sum(axis=0) / 2 + rng.normal(size=100) > 0
    columns = {"dataset": ["mixed"] * 100, "role": ["test"] * 100, "question_id": np.arange(100)}
    rows = pa.table(columns | {"is_bad": is_bad} | dict(zip(names, values, strict=True)))
    metrics = pa.table({"position": range(30), "metric": names, "metric_set": ["surface"] * 30})
    plans, chosen = [Plan("mixed", True, 3, 50)], QualitySettings(0, 5, 64, 5, 1000)
    _, tuned = fit_quality_functions(rows, metrics, plans, chosen).to_pylist()
    assert tuned["best_fitness"][-1] > 0.7
    assert low < roc_auc_score(~is_bad[tuned["question_ids"]], tuned["qualities"]) < high
