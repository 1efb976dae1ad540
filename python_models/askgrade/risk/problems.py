"""Learns how a question goes badly, if it does, from the site's own bad questions."""

import numpy as np
import pyarrow as pa

from askgrade.arrays import Floats
from askgrade.risk.features import AUTHOR_FAMILIES, ORIGINALS_FAMILY, OTHER_PROBLEM
from askgrade.risk.folds import Learner, Target

# A problem with fewer examples than this is pooled with the unnamed ones.
_FEWEST_EXAMPLES = 100
# Words tell the problem more plainly than they tell the risk. Chosen on time splits inside `train`.
_PRIOR_SCALE = 2.0


def learn_problems(
    learner: Learner, problems: pa.ChunkedArray, folds: list[int]
) -> tuple[list[str], list[Floats]]:
    """The problems, and for each fold their weights. Each is fitted against all the others.

    `problems` is null for a question that was not bad. None is learnt unless the forecasts of the
    latest folds name the problem clearly more often than the commonest guess does.
    """
    nothing: tuple[list[str], list[Floats]] = [], [np.empty((learner.width, 0))] * len(folds)
    given = problems.drop_null().to_numpy()
    names, kinds, counts = np.unique(given, return_inverse=True, return_counts=True)
    pooled = np.where(counts >= _FEWEST_EXAMPLES, names, OTHER_PROBLEM)
    names, kinds = np.unique(pooled[kinds], return_inverse=True)
    learner = learner.among(problems.is_valid().to_numpy())
    outcomes = kinds[learner.is_calibration]
    if len(set(names) - {OTHER_PROBLEM}) < 2 or len(outcomes) < _FEWEST_EXAMPLES:
        return nothing

    without = [ORIGINALS_FAMILY, *AUTHOR_FAMILIES]
    targets = [Target(kinds == kind, without, _PRIOR_SCALE) for kind in range(len(names))]
    forecast = learner.forecast(targets)
    is_right = forecast.log_odds.argmax(axis=1) == outcomes
    is_guessed = np.bincount(outcomes).argmax() == outcomes
    # McNemar's test, at two standard errors.
    if is_right.sum() - is_guessed.sum() <= 2 * np.sqrt((is_right != is_guessed).sum()):
        return nothing
    return names.tolist(), learner.finish(targets, forecast, folds)
