"""Fits and measures a tree for each dataset and each combination of metric sets."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, compress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askgrade.arrays import Floats, Integers
from askgrade.parallel import map_shards
from askgrade.studies.samples import Plan, Sample, as_table, metrics_by_set, rows_of
from askgrade.studies.trees.rules import CONDITION, node_conditions, rule
from askgrade.studies.trees.tree import LEAF, Tree, bin_features, grow

_COUNTS = ("grown_size", "grown_bad", "test_size", "test_bad", "held_out_size", "held_out_bad")
_NODE = pa.struct(
    {
        "node_id": pa.int64(),
        "metric": pa.string(),
        "threshold": pa.float64(),
        "left_id": pa.int64(),
        "right_id": pa.int64(),
        "rule": pa.string(),
        "conditions": pa.list_(CONDITION),
        **dict.fromkeys(_COUNTS, pa.int64()),
    }
)
FITS = pa.schema(
    {
        "dataset": pa.string(),
        "metric_sets": pa.string(),
        "nodes": pa.list_(_NODE),
        "test_folds": pa.list_(pa.int16()),
        "test_risks": pa.list_(pa.float64()),
        "test_is_bad": pa.list_(pa.bool_()),
    }
)


@dataclass(frozen=True)
class TreeSettings:
    seed: int
    folds: int
    tree_min_leaf: int
    tree_confidence: float
    max_fit_size: int


@dataclass(frozen=True)
class _Dataset:
    """What a dataset's trees share, so that it is in memory only once."""

    plan: Plan
    metrics: list[str]
    growing: Sample
    held_out: Sample
    test: Sample
    bins: NDArray[np.uint8]
    thresholds: list[Floats]


def fit_trees(
    samples: pa.Table, metrics: pa.Table, plans: list[Plan], settings: TreeSettings
) -> pa.Table:
    """Return a row of `FITS` for each tree, given studies.samples joined to the metrics."""
    sets = metrics_by_set(metrics)
    names = [metric for members in sets.values() for metric in members]
    choices = [
        ("+".join(chosen), [names.index(metric) for each in chosen for metric in sets[each]])
        for size in range(len(sets), 0, -1)
        for chosen in combinations(sets, size)
    ]
    prepared = (_prepare(samples, plan, names, settings.seed) for plan in plans)
    trials = ((dataset, *choice) for dataset in prepared for choice in choices)
    return as_table(map_shards(partial(_fit, settings), trials), FITS)


def _prepare(samples: pa.Table, plan: Plan, metrics: list[str], seed: int) -> _Dataset:
    unseen = rows_of(samples, plan.dataset, "train")
    if plan.dataset == "focus_tag":
        # It has no training set, but its leaves need unseen questions to be checked on.
        unseen = rows_of(samples, "graded", "train").filter(pc.field("focus_tag").is_valid())
    train = Sample.of(unseen, metrics, seed)
    test = Sample.of(rows_of(samples, plan.dataset, "test"), metrics, seed)
    # The paper grows and cross-validates its trees on its test sets.
    growing, held_out = (test, train) if plan.is_cross_validated else (train, test)
    return _Dataset(plan, metrics, growing, held_out, test, *bin_features(growing.features))


def _fit(settings: TreeSettings, trial: tuple[_Dataset, str, list[int]]) -> dict[str, Any]:
    dataset, metric_sets, columns = trial
    plan, bins, is_bad = dataset.plan, dataset.bins[:, columns], dataset.growing.is_bad
    thresholds = [dataset.thresholds[column] for column in columns]

    def grow_on(rows: Integers) -> Tree:
        rows = rows[: settings.max_fit_size]
        limits = min(settings.tree_min_leaf, plan.largest_leaf), settings.tree_confidence
        tree = grow(bins[rows], thresholds, is_bad[rows], *limits, settings.seed)
        return replace(tree, feature=np.array(columns)[tree.feature])

    tree = grow_on(np.arange(len(bins)))
    folds = np.zeros((plan.repeats, len(dataset.test.is_bad)), np.int16)
    if plan.is_cross_validated:
        risks = np.empty(folds.shape)
        splits = plan.splits(is_bad, settings.folds, settings.seed)
        for number, (inside, outside) in enumerate(splits):
            tested = number // settings.folds, outside
            folds[tested] = number
            risks[tested] = grow_on(inside).predict_proba(dataset.test.features[outside])
    else:
        risks = tree.predict_proba(dataset.test.features)
    return {
        "dataset": plan.dataset,
        "metric_sets": metric_sets,
        "nodes": _nodes(tree, dataset),
        "test_folds": folds.ravel(),
        "test_risks": risks.ravel(),
        "test_is_bad": np.tile(dataset.test.is_bad, plan.repeats),
    }


def _nodes(tree: Tree, dataset: _Dataset) -> list[dict[str, Any]]:
    counts = [tree.size, tree.bad]
    for sample in (dataset.test, dataset.held_out):
        leaves = tree.leaves_of(sample.features)
        counts += [tree.count(leaves), tree.count(leaves[sample.is_bad])]
    has_null = dataset.growing.has_null() | dataset.held_out.has_null()
    nullable = set(compress(dataset.metrics, has_null))
    nodes = []
    for node, conditions in enumerate(node_conditions(tree, dataset.metrics, nullable)):
        row = {"node_id": node, "rule": rule(conditions), "conditions": conditions}
        row |= {name: count[node] for name, count in zip(_COUNTS, counts, strict=True)}
        if tree.left[node] != LEAF:
            row |= {
                "metric": dataset.metrics[tree.feature[node]],
                "threshold": tree.threshold[node],
                "left_id": tree.left[node],
                "right_id": tree.right[node],
            }
        nodes.append(row)
    return nodes
