"""Fits and measures a tree for each dataset and each combination of metric sets."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.model_selection import StratifiedKFold

from askgrade.parallel import map_shards
from askgrade.samples import Integers, Sample, as_table, metrics_by_set, rows_of
from askgrade.trees.rules import node_rules
from askgrade.trees.tree import LEAF, Tree, bin_features, grow

_COUNTS = ("grown_size", "grown_bad", "test_size", "test_bad", "held_out_size", "held_out_bad")
_NODE = pa.struct(
    {
        "node_id": pa.int64(),
        "metric": pa.string(),
        "threshold": pa.float64(),
        "left_id": pa.int64(),
        "right_id": pa.int64(),
        "rule": pa.string(),
        **dict.fromkeys(_COUNTS, pa.int64()),
    }
)
FITS = pa.schema(
    {
        "dataset": pa.string(),
        "metric_sets": pa.string(),
        "nodes": pa.list_(_NODE),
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
class _Trial:
    dataset: str
    metric_sets: str
    metrics: list[str]
    train: Sample
    test: Sample


def fit_trees(
    samples: pa.Table, metrics: pa.Table, datasets: list[str], settings: TreeSettings
) -> pa.Table:
    """Return a row of `FITS` a tree, given studies.samples joined to the questions' metrics."""
    trials = _trials(samples, metrics_by_set(metrics), datasets, settings.seed)
    return as_table(map_shards(partial(_fit, settings), trials), FITS)


def _trials(
    samples: pa.Table, sets: dict[str, list[str]], datasets: list[str], seed: int
) -> Iterator[_Trial]:
    for dataset in datasets:
        train, test = rows_of(samples, dataset, "train"), rows_of(samples, dataset, "test")
        if dataset == "focus_tag":
            # It has no training set, but its leaves need unseen questions to be checked on.
            train = rows_of(samples, "graded", "train").filter(pc.field("focus_tag").is_valid())
        for size in range(len(sets), 0, -1):
            for chosen in combinations(sets, size):
                names = [metric for metric_set in chosen for metric in sets[metric_set]]
                both = Sample.of(train, names, seed), Sample.of(test, names, seed)
                yield _Trial(dataset, "+".join(chosen), names, *both)


def _fit(settings: TreeSettings, trial: _Trial) -> dict[str, Any]:
    # The paper grows and cross-validates its trees on its test sets.
    is_forward = trial.dataset == "forward"
    growing, held_out = (trial.train, trial.test) if is_forward else (trial.test, trial.train)
    bins, thresholds = bin_features(growing.features)

    def grow_on(rows: Integers) -> Tree:
        rows = rows[: settings.max_fit_size]
        limits = settings.tree_min_leaf, settings.tree_confidence
        return grow(bins[rows], thresholds, growing.is_bad[rows], *limits, settings.seed)

    tree = grow_on(np.arange(len(bins)))
    risks = tree.predict_proba(trial.test.features)
    if not is_forward:
        for inside, outside in StratifiedKFold(settings.folds).split(bins, growing.is_bad):
            risks[outside] = grow_on(inside).predict_proba(growing.features[outside])
    return {
        "dataset": trial.dataset,
        "metric_sets": trial.metric_sets,
        "nodes": _nodes(tree, trial, held_out),
        "test_risks": risks,
        "test_is_bad": trial.test.is_bad,
    }


def _nodes(tree: Tree, trial: _Trial, held_out: Sample) -> list[dict[str, Any]]:
    counts = [tree.size, tree.bad]
    for sample in (trial.test, held_out):
        counts += [tree.count(sample.features), tree.count(sample.features[sample.is_bad])]
    has_null = np.isnan(trial.train.features).any(axis=0) | np.isnan(trial.test.features).any(
        axis=0
    )
    nullable = {trial.metrics[feature] for feature in np.flatnonzero(has_null)}
    nodes = []
    for node, rule in enumerate(node_rules(tree, trial.metrics, nullable)):
        row = {"node_id": node, "rule": rule}
        row |= {name: count[node] for name, count in zip(_COUNTS, counts, strict=True)}
        if tree.left[node] != LEAF:
            row |= {
                "metric": trial.metrics[tree.feature[node]],
                "threshold": tree.threshold[node],
                "left_id": tree.left[node],
                "right_id": tree.right[node],
            }
        nodes.append(row)
    return nodes
