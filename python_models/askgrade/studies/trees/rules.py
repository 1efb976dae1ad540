"""Reads the path to each node of a tree as a SQL predicate."""

from collections.abc import Collection, Sequence
from math import inf

import numpy as np

from askgrade.studies.trees.tree import LEAF, Tree


def node_rules(tree: Tree, metrics: Sequence[str], nullable: Collection[str]) -> list[str]:
    """Return each node's rule, with one condition a metric, in the order of first use."""
    bounds: dict[int, dict[str, tuple[float, float]]] = {0: {}}
    for node in np.flatnonzero(tree.left != LEAF).tolist():
        metric, threshold = metrics[tree.feature[node]], float(tree.threshold[node])
        low, high = bounds[node].get(metric, (-inf, inf))
        bounds[int(tree.left[node])] = bounds[node] | {metric: (low, threshold)}
        bounds[int(tree.right[node])] = bounds[node] | {metric: (threshold, high)}
    return [
        " and ".join(
            _condition(metric, low, high, metric in nullable)
            for metric, (low, high) in bounds[node].items()
        )
        or "true"
        for node in range(len(tree.left))
    ]


def _condition(metric: str, low: float, high: float, nullable: bool) -> str:
    above, at_most = f"{metric} > {low:.15g}", f"{metric} <= {high:.15g}"
    if low == -inf:
        return f"({at_most} or {metric} is null)" if nullable else at_most
    return above if high == inf else f"{above} and {at_most}"
