"""Reads the path to each node of a tree as conditions, and writes those as a SQL predicate."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from askgrade.studies.trees.tree import LEAF, Tree

CONDITION = pa.struct(
    {
        "metric": pa.string(),
        "lower_bound": pa.float64(),
        "upper_bound": pa.float64(),
        "includes_null": pa.bool_(),
    }
)


class Condition(NamedTuple):
    """The metric is above the lower bound and at most the upper one. None is no bound."""

    metric: str
    lower_bound: float | None
    upper_bound: float | None
    includes_null: bool

    def sql(self) -> str:
        bounds = {">": self.lower_bound, "<=": self.upper_bound}
        text = " and ".join(
            f"{self.metric} {sign} {bound:.15g}"
            for sign, bound in bounds.items()
            if bound is not None
        )
        return f"({text} or {self.metric} is null)" if self.includes_null else text


def node_conditions(
    tree: Tree, metrics: Sequence[str], nullable: Collection[str]
) -> list[list[Condition]]:
    """Return each node's conditions: one for each metric on its path, in the order of first use."""
    paths: dict[int, dict[str, Condition]] = {0: {}}
    for node in np.flatnonzero(tree.left != LEAF).tolist():
        metric, threshold = metrics[tree.feature[node]], float(tree.threshold[node])
        so_far = paths[node].get(metric, Condition(metric, None, None, metric in nullable))
        at_most = so_far._replace(upper_bound=threshold)
        above = so_far._replace(lower_bound=threshold, includes_null=False)
        paths[int(tree.left[node])] = paths[node] | {metric: at_most}
        paths[int(tree.right[node])] = paths[node] | {metric: above}
    return [list(paths[node].values()) for node in range(len(tree.left))]


def rule(conditions: Sequence[Condition]) -> str:
    return " and ".join(condition.sql() for condition in conditions) or "true"
