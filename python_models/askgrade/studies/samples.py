"""The first paper's datasets, as the arrays that trees and quality functions are fitted on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold

from askgrade.arrays import Flags, Floats, Integers


@dataclass(frozen=True)
class Sample:
    """Questions in a seeded random order, so that any first few are a fair sample."""

    question_id: Integers
    is_bad: Flags
    features: Floats  # NaN where a metric is null.

    @classmethod
    def of(cls, rows: pa.Table, metrics: Sequence[str], seed: int) -> Sample:
        question_id = rows["question_id"].to_numpy()
        order = np.random.default_rng(seed).permutation(np.argsort(question_id))
        features = np.empty((len(order), len(metrics)), order="F")
        for place, metric in enumerate(metrics):
            features[:, place] = rows[metric].to_numpy()[order]
        return cls(question_id[order], rows["is_bad"].to_numpy()[order], features)

    def take(self, rows: Integers) -> Sample:
        return Sample(self.question_id[rows], self.is_bad[rows], self.features[rows])

    def has_null(self) -> Flags:
        return np.array([np.isnan(values).any() for values in self.features.T])


@dataclass(frozen=True)
class Plan:
    """How an experiment runs on a dataset."""

    dataset: str
    is_cross_validated: bool
    repeats: int
    largest_leaf: int

    def splits(self, is_bad: Flags, folds: int, seed: int) -> Iterator[tuple[Integers, Integers]]:
        """The rows to fit on and the rows to test, for each fold of one repeat after another."""
        splitter = (
            RepeatedStratifiedKFold(n_splits=folds, n_repeats=self.repeats, random_state=seed)
            if self.repeats > 1
            else StratifiedKFold(folds)
        )
        yield from splitter.split(is_bad, is_bad)


def rows_of(samples: pa.Table, dataset: str, role: str) -> pa.Table:
    return samples.filter((pc.field("dataset") == dataset) & (pc.field("role") == role))


def metrics_by_set(metrics: pa.Table) -> dict[str, list[str]]:
    """Group meta.metrics, keeping its order."""
    sets: dict[str, list[str]] = {}
    for row in metrics.sort_by("position").to_pylist():
        sets.setdefault(row["metric_set"], []).append(row["metric"])
    return sets


def plans_of(experiments: pa.Table, name: str) -> list[Plan]:
    ran = experiments.filter((pc.field("name") == name) & (pc.field("status") == "ran"))
    rows = ran.sort_by("dataset").select([field.name for field in fields(Plan)])
    return [Plan(**row) for row in rows.to_pylist()]


def as_table(fits: Iterator[dict[str, Any]], schema: pa.Schema) -> pa.Table:
    """Collect a row for each fit. With no fit, the table is empty but typed."""
    return pa.Table.from_batches((pa.RecordBatch.from_pylist([f], schema) for f in fits), schema)
