"""Fits a quality function for each dataset and metric set, as published and tuned."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from askgrade.arrays import Floats
from askgrade.parallel import map_shards
from askgrade.studies.quality.genetic import Generation, evolve, on_grid, until_stalled
from askgrade.studies.quality.scaling import centred_ranks, min_max, usual_value
from askgrade.studies.samples import Plan, Sample, as_table, metrics_by_set, rows_of

VARIANTS = ("published", "tuned")
PATIENCE = 30

FITS = pa.schema(
    {
        "dataset": pa.string(),
        "metric_set": pa.string(),
        "variant": pa.string(),
        "metrics": pa.list_(pa.string()),
        "weights": pa.list_(pa.float64()),
        "best_fitness": pa.list_(pa.float64()),
        "mean_fitness": pa.list_(pa.float64()),
        "question_ids": pa.list_(pa.int64()),
        "qualities": pa.list_(pa.float64()),
    }
)


@dataclass(frozen=True)
class QualitySettings:
    seed: int
    folds: int
    population: int
    generations: int
    max_fit_size: int


@dataclass(frozen=True)
class _Trial:
    plan: Plan
    metric_set: str
    variant: str
    metrics: list[str]
    train: Sample
    test: Sample


def fit_quality_functions(
    samples: pa.Table, metrics: pa.Table, plans: list[Plan], settings: QualitySettings
) -> pa.Table:
    """Return a row of `FITS` for each function, given studies.samples joined to the metrics."""
    trials = _trials(samples, metrics_by_set(metrics), plans, settings.seed)
    # The shards use every core already, and threads within these small products only collide.
    with threadpool_limits(1, user_api="blas"):
        return as_table(map_shards(partial(_study, settings), trials), FITS)


def _trials(
    samples: pa.Table, sets: dict[str, list[str]], plans: list[Plan], seed: int
) -> Iterator[_Trial]:
    for plan in plans:
        roles = rows_of(samples, plan.dataset, "train"), rows_of(samples, plan.dataset, "test")
        for metric_set, names in sets.items():
            train, test = (Sample.of(rows, names, seed) for rows in roles)
            for variant in VARIANTS:
                yield _Trial(plan, metric_set, variant, names, train, test)


def _scaled_metrics(trial: _Trial, fitted: slice) -> Floats:
    """Return the training and then the test questions' values, with the intercept's last."""
    is_tuned = trial.variant == "tuned"
    count = len(trial.train.is_bad) + len(trial.test.is_bad)
    scaled = np.ones((count, len(trial.metrics) + is_tuned), order="F")
    for metric in range(len(trial.metrics)):
        values = np.concatenate([trial.train.features[:, metric], trial.test.features[:, metric]])
        if (is_missing := np.isnan(values)).any():
            is_count = trial.metric_set == "popularity"
            values[is_missing] = 0 if is_count else usual_value(values[fitted])
        if is_tuned:
            values = centred_ranks(values, values[fitted])
        else:
            # The paper scales over all of its questions, which `forward` cannot know in advance.
            is_forward = trial.plan.dataset == "forward"
            values = min_max(values, values[fitted] if is_forward else values)
        scaled[:, metric] = on_grid(values)
    return scaled


def _study(settings: QualitySettings, trial: _Trial) -> dict[str, Any]:
    if not trial.plan.is_cross_validated:
        return _fit(settings, [trial])[0]
    sample = trial.test
    splits = list(trial.plan.splits(sample.is_bad, settings.folds, settings.seed))
    folds = [
        replace(trial, train=sample.take(inside), test=sample.take(outside))
        for inside, outside in splits
    ]
    # The weights are fitted on every question, but no question's quality comes from them.
    whole, *fits = _fit(settings, [replace(trial, train=sample, test=trial.train), *folds])
    total = np.zeros(len(sample.is_bad))
    for fit, (inside, outside) in zip(fits, splits, strict=True):
        seen, unseen = np.split(fit["qualities"], [len(inside)])
        # Each fold's function has a scale of its own. Dividing it out keeps the sign.
        total[outside] += unseen / (seen.std() or 1)
    return whole | {"qualities": on_grid(total / trial.plan.repeats)}


def _fit(settings: QualitySettings, trials: list[_Trial]) -> list[dict[str, Any]]:
    """A row of `FITS` for each of these trials of one metric set."""
    outcomes = [trial.train.is_bad[: settings.max_fit_size] for trial in trials]
    scaled = list(
        map(_scaled_metrics, trials, (slice(len(each)) for each in outcomes), strict=True)
    )
    problems = [(values[: len(each)], each) for values, each in zip(scaled, outcomes, strict=True)]
    searches = evolve(problems, settings.population, settings.seed)
    return list(map(partial(_conclude, settings), trials, scaled, searches, strict=True))


def _conclude(
    settings: QualitySettings, trial: _Trial, features: Floats, search: Iterator[Generation]
) -> dict[str, Any]:
    is_tuned = trial.variant == "tuned"
    history = (
        until_stalled(search, PATIENCE)
        if is_tuned
        else list(islice(search, settings.generations + 1))
    )
    # Nothing selects the weight of a metric that never varies, so it would be mere noise.
    varies = np.ptp(features[: len(trial.train.is_bad)][: settings.max_fit_size], axis=0) > 0
    varies[len(trial.metrics) :] = varies.any()  # The intercept matters if any metric does.
    weights = np.where(varies, history[-1].best_weights, 0)
    return {
        "dataset": trial.plan.dataset,
        "metric_set": trial.metric_set,
        "variant": trial.variant,
        "metrics": [*trial.metrics, "intercept"] if is_tuned else trial.metrics,
        "weights": weights,
        "best_fitness": [generation.best_fitness for generation in history],
        "mean_fitness": [generation.mean_fitness for generation in history],
        "question_ids": np.concatenate([trial.train.question_id, trial.test.question_id]),
        "qualities": features @ weights,
    }
