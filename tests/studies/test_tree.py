import duckdb
import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from askgrade.studies.trees.rules import node_conditions, rule
from askgrade.studies.trees.tree import LEAF, Tree, fit_tree, pessimistic_errors, prune


def tree_of(*nodes):
    """Each node is (feature, threshold, left, right, size, bad)."""
    return Tree(*map(np.array, zip(*nodes, strict=True)))


def leaf(size, bad):
    return LEAF, np.nan, LEAF, LEAF, size, bad


def test_a_pure_leaf_is_charged_the_rate_at_which_no_error_has_the_confidence():
    # (1 - rate) ** size = 0.25
    expected = [1 * 0.75, 6 * 0.2063, 9 * 0.1428]
    estimates = pessimistic_errors(np.array([1, 6, 9]), np.array([0, 6, 0]), 0.25)
    assert estimates == pytest.approx(expected, abs=1e-3)


def test_a_leaf_is_charged_the_rate_at_which_so_few_errors_have_the_confidence():
    [rate] = pessimistic_errors(np.array([16]), np.array([1]), 0.25) / 16
    assert (1 - rate) ** 16 + 16 * rate * (1 - rate) ** 15 == pytest.approx(0.25)


def test_pruning_drops_a_split_that_changes_no_verdict_and_keeps_one_that_does():
    grown = tree_of(
        (0, 1.0, 1, 4, 300, 120),
        (1, 2.0, 2, 3, 200, 30),
        leaf(100, 10),
        leaf(100, 20),
        leaf(100, 90),
    )
    pruned = prune(grown, 0.25)
    assert pruned.left.tolist() == [1, LEAF, LEAF]
    assert pruned.right.tolist() == [2, LEAF, LEAF]
    questions = np.array([[1.0, 9], [np.nan, 0], [1.01, 0]])
    assert pruned.predict_proba(questions).tolist() == [0.15, 0.15, 0.9]


def test_binning_changes_nothing_for_metrics_with_few_values():
    rng = np.random.default_rng(0)
    features = rng.integers(0, 12, (3000, 3)).astype(float)
    is_bad = features @ [1, -1, 0.5] + rng.normal(0, 3, 3000) > 3
    tree = fit_tree(features, is_bad, 50, 0.25, 0)
    plain = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=50).fit(features, is_bad)
    passing = plain.decision_path(features).toarray().T.astype(bool)
    plain_nodes = {tuple(np.flatnonzero(rows)) for rows in passing}
    leaves = tree.leaves_of(features)
    assert {tuple(np.flatnonzero(leaves == each)) for each in set(leaves)} <= plain_nodes
    assert 4 < len(set(leaves)) < plain.get_n_leaves()


def test_bounds_on_one_metric_merge_and_null_goes_with_the_lowest_values():
    tree = tree_of((0, 8.0, 1, 4, 3, 1), (0, 0.25, 2, 3, 2, 1), leaf(1, 0), leaf(1, 1), leaf(1, 0))
    nodes = node_conditions(tree, ["x"], {"x"})
    assert nodes == [
        [],
        [("x", None, 8, True)],
        [("x", None, 0.25, True)],
        [("x", 0.25, 8, False)],
        [("x", 8, None, False)],
    ]
    assert [*map(rule, nodes)] == [
        "true",
        "(x <= 8 or x is null)",
        "(x <= 0.25 or x is null)",
        "x > 0.25 and x <= 8",
        "x > 8",
    ]


@settings(max_examples=25)
@given(
    seed=st.integers(0, 2**40),
    scale=st.sampled_from([1e-7, 0.1, 1, 1e9]),
    missing=st.sampled_from([0, 0.3, 1]),
)
def test_every_rule_run_as_sql_selects_the_rows_that_grew_its_node(seed, scale, missing):
    rng = np.random.default_rng(seed)
    signal = rng.integers(-9, 10, (400, 2))
    is_bad = signal.sum(axis=1) + rng.normal(0, 3, 400) > 0
    # Values on both sides of a round number, too close for float32 to part.
    features = signal * scale * (1 + rng.choice([-1e-12, 0, 1e-12], signal.shape))
    features[rng.random(400) < missing, 0] = np.nan
    tree = fit_tree(features, is_bad, 15, 0.25, seed)

    a, b = (pa.array(values, from_pandas=True) for values in features.T)
    questions = duckdb.from_arrow(pa.table({"a": a, "b": b, "is_bad": is_bad}))
    for node, conditions in enumerate(node_conditions(tree, ["a", "b"], {"a"})):
        selected = questions.filter(rule(conditions))
        [counted] = selected.aggregate("count(*), count_if(is_bad)").fetchall()
        assert counted == (tree.size[node], tree.bad[node])
    assert tree.count(tree.leaves_of(features)).tolist() == tree.size.tolist()
    assert len(tree.size) > 1
    assert tree.size.min() >= 15


@pytest.mark.parametrize("verdict", [False, True])
def test_questions_of_one_kind_give_one_leaf(verdict):
    features = np.arange(200.0)[:, None]
    tree = fit_tree(features, np.full(200, verdict), 50, 0.25, 0)
    assert set(tree.predict_proba(features)) == {float(verdict)}
