"""A decision tree after C4.5: entropy splits, then error-based pruning.

A question goes left when its metric is at most the threshold, or is missing.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv
from sklearn.tree import DecisionTreeClassifier

from askgrade.arrays import Flags, Floats, Integers

LEAF = -1
CANDIDATE_THRESHOLDS = 128


@dataclass(frozen=True)
class Tree:
    """An array for each property of the nodes. The root is 0, and parents precede children."""

    feature: Integers
    threshold: Floats
    left: Integers
    right: Integers
    size: Integers
    bad: Integers

    def leaves_of(self, features: Floats) -> Integers:
        nodes = np.zeros(len(features), np.int64)
        moving = np.arange(len(features))
        while len(moving := moving[self.left[nodes[moving]] != LEAF]):
            at = nodes[moving]
            above = features[moving, self.feature[at]] > self.threshold[at]
            nodes[moving] = np.where(above, self.right[at], self.left[at])
        return nodes

    def predict_proba(self, features: Floats) -> Floats:
        """For each row, the share of bad questions among those that grew its leaf."""
        return (self.bad / self.size)[self.leaves_of(features)]

    def count(self, leaves: Integers) -> Integers:
        """Count the rows that passed through each node, given the leaf that each reached."""
        counts = np.bincount(leaves, minlength=len(self.left))
        for node in np.flatnonzero(self.left != LEAF)[::-1]:
            counts[node] = counts[self.left[node]] + counts[self.right[node]]
        return counts


def fit_tree(features: Floats, is_bad: Flags, min_leaf: int, confidence: float, seed: int) -> Tree:
    """Grow and prune a tree on a matrix with a row for each question. NaN is a missing value."""
    return grow(*bin_features(features), is_bad, min_leaf, confidence, seed)


def bin_features(features: Floats) -> tuple[NDArray[np.uint8], list[Floats]]:
    """Return each value's number of thresholds below it, and each feature's thresholds.

    Thresholds are quantiles cut to three digits. Rules then read well, mean in SQL just what they
    mean here (scikit-learn would round values to float32), and are found three times as fast.
    """
    bins = np.zeros(features.shape, np.uint8)
    thresholds = []
    for feature, values in enumerate(features.T):
        known = ~np.isnan(values)
        ordered = np.sort(values[known])
        quantiles = np.unique(ordered[:: len(ordered) // CANDIDATE_THRESHOLDS + 1])
        thresholds.append(np.unique([float(f"{quantile:.3g}") for quantile in quantiles]))
        bins[known, feature] = np.searchsorted(thresholds[-1], values[known])
    return bins, thresholds


def grow(
    bins: NDArray[np.uint8],
    thresholds: list[Floats],
    is_bad: Flags,
    min_leaf: int,
    confidence: float,
    seed: int,
) -> Tree:
    """Fit a tree to rows of `bin_features`, which several fits can then share."""
    model = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=min_leaf, random_state=seed % 2**32
    ).fit(np.asfortranarray(bins, np.float32), is_bad)
    nodes = model.tree_
    size = nodes.n_node_samples
    bad = np.rint(size * (nodes.value[:, 0] @ model.classes_)).astype(np.int64)
    threshold = [
        np.nan if left == LEAF else thresholds[feature][int(cut)]
        for left, feature, cut in zip(
            nodes.children_left, nodes.feature, nodes.threshold, strict=True
        )
    ]
    left, right = nodes.children_left, nodes.children_right
    return prune(Tree(nodes.feature, np.array(threshold), left, right, size, bad), confidence)


def pessimistic_errors(size: Integers, bad: Integers, confidence: float) -> Floats:
    """Return C4.5's estimate of a leaf's errors: the upper binomial confidence limit."""
    errors = np.minimum(bad, size - bad)
    return size * betaincinv(errors + 1, size - errors, 1 - confidence)


def prune(tree: Tree, confidence: float) -> Tree:
    """Replace a subtree with a leaf wherever that is not expected to make more errors."""
    errors = pessimistic_errors(tree.size, tree.bad, confidence)
    splits = tree.left != LEAF
    for node in np.flatnonzero(splits)[::-1]:
        below = errors[tree.left[node]] + errors[tree.right[node]]
        splits[node] = below < errors[node]
        errors[node] = min(below, errors[node])

    kept = np.arange(len(splits)) == 0
    for node in np.flatnonzero(splits):
        kept[tree.left[node]] = kept[tree.right[node]] = kept[node]
    renumbered = np.cumsum(kept) - 1
    return Tree(
        feature=np.where(splits, tree.feature, LEAF)[kept],
        threshold=np.where(splits, tree.threshold, np.nan)[kept],
        left=np.where(splits, renumbered[tree.left], LEAF)[kept],
        right=np.where(splits, renumbered[tree.right], LEAF)[kept],
        size=tree.size[kept],
        bad=tree.bad[kept],
    )
