"""Learns how a question goes badly, if it does, from the site's own bad questions."""

import numpy as np
import pyarrow as pa

from askgrade.risk.features import (
    AUTHOR_FAMILIES,
    FEWEST_OF_A_PROBLEM,
    ORIGINALS_FAMILY,
    OTHER_PROBLEM,
)
from askgrade.risk.folds import Fitted, Learner, Target
from askgrade.risk.readings import encoder_log_odds

# Words tell the problem more plainly than they tell the risk. Chosen on time splits inside `train`.
_PRIOR_SCALE = 2.0


def learn_problems(
    learner: Learner, questions: pa.Table, folds: list[int]
) -> tuple[list[str], list[Fitted]]:
    """The problems, and for each fold their weights. Each is fitted against all the others.

    `problem` is null for a question that was not bad. None is learnt unless the forecasts of the
    latest folds name the problem clearly more often than the commonest guess does.
    """
    problems = questions["problem"]
    given = problems.drop_null().to_numpy()
    names, kinds, counts = np.unique(given, return_inverse=True, return_counts=True)
    pooled = np.where(counts >= FEWEST_OF_A_PROBLEM, names, OTHER_PROBLEM)
    names, kinds = np.unique(pooled[kinds], return_inverse=True)
    is_bad = problems.is_valid().to_numpy()
    learner = learner.among(is_bad)
    outcomes = kinds[learner.is_calibration]
    if len(set(names) - {OTHER_PROBLEM}) < 2 or len(outcomes) < FEWEST_OF_A_PROBLEM:
        return [], []

    without = [ORIGINALS_FAMILY, *AUTHOR_FAMILIES]
    targets = [Target(kinds == kind, without, _PRIOR_SCALE) for kind in range(len(names))]
    forecast = learner.forecast(targets, encoder_log_odds(questions, [*names])[is_bad])
    is_right = forecast.log_odds.argmax(axis=1) == outcomes
    is_guessed = np.bincount(outcomes).argmax() == outcomes
    # McNemar's test, at two standard errors.
    if is_right.sum() - is_guessed.sum() <= 2 * np.sqrt((is_right != is_guessed).sum()):
        return [], []
    return names.tolist(), learner.finish(targets, forecast, folds)
