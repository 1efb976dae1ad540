"""Fits any outcome on the design matrix, a period at a time, from the periods before it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import logit

from askgrade.arrays import Flags, Floats, Integers
from askgrade.parallel import map_shards, shared
from askgrade.risk.calibration import Calibration
from askgrade.risk.design import Design, log_count_ratios
from askgrade.risk.regression import fit_logistic

# The folds are consecutive periods, each with the same number of questions.
FOLDS = 5
CALIBRATION_FOLDS = (3, 4)
# The period after the last fold. Its model learns from all of them.
LATER = FOLDS


def folds_of(count: int) -> Integers:
    return np.arange(FOLDS).repeat(np.diff(count * np.arange(FOLDS + 1) // FOLDS))


@dataclass(frozen=True)
class Target:
    """An outcome of each question, and the families of features that its model leaves out.

    Every prior is multiplied by `prior_scale`.
    """

    outcomes: Flags
    without: Collection[str]
    prior_scale: float = 1.0


@dataclass(frozen=True)
class Forecast:
    """The calibration folds' weights, and the calibrated log odds that they gave those folds.

    Each has a column for each target. The encoder learnt from the earlier folds, so those are
    calibrated `without_encoder`.
    """

    weights: dict[int, Floats]
    log_odds: Floats
    calibration: Calibration
    without_encoder: Calibration

    def calibration_of(self, fold: int) -> Calibration:
        return self.without_encoder if fold < CALIBRATION_FOLDS[0] else self.calibration


@dataclass(frozen=True)
class Fitted:
    """Calibrated weights with a column for each target, and the calibration that made them."""

    weights: Floats
    calibration: Calibration


class _Fit(NamedTuple):
    outcomes: Flags
    rows: Flags
    priors: Floats


class Learner:
    """The rows of a design matrix, in order of asking, with the fold of each."""

    def __init__(
        self, design: Design, matrix: sparse.csr_array, folds: Integers | None = None
    ) -> None:
        self._design, self._matrix = design, matrix
        self._folds = folds_of(matrix.shape[0]) if folds is None else folds
        self.is_calibration = np.isin(self._folds, CALIBRATION_FOLDS)

    def among(self, rows: Flags) -> Learner:
        return Learner(self._design, self._matrix[rows], self._folds[rows])

    def column_means(self, fold: int) -> Floats:
        rows = self._teachers(fold)
        return rows.astype(np.float32) @ self._matrix / rows.sum()

    def fit(self, targets: Sequence[Target], folds: Sequence[int]) -> dict[int, Floats]:
        """For each fold, the weights that predict it, with a column for each target."""
        # The longest fits start first, so that the workers end together.
        folds = sorted(folds, key=lambda fold: -self._teachers(fold).sum())
        fitted = iter(self._run(self._fits(targets, folds)))
        return {fold: np.column_stack([next(fitted) for _ in targets]) for fold in folds}

    def fit_plain(self, outcomes: Flags) -> Floats:
        """The weights of a plain logistic regression on the terms of all the rows."""
        return self._run([_Fit(outcomes, self._teachers(LATER), self._design.plain_priors())])[0]

    def forecast(self, targets: Sequence[Target], encoder: Floats) -> Forecast:
        """Predict the calibration folds, each from the folds before it, and calibrate on them.

        `encoder` has the encoder's log odds, with a column for each target.
        """
        weights = self.fit(targets, CALIBRATION_FOLDS)
        raw = np.vstack([(self._matrix @ weights[f])[self._folds == f] for f in CALIBRATION_FOLDS])
        outcomes = [target.outcomes[self.is_calibration] for target in targets]
        encoder = encoder[self.is_calibration]
        blended = alone = Calibration.fit(raw, encoder, outcomes)
        if blended.encoder_slopes.any():
            alone = Calibration.fit(raw, np.full_like(raw, np.nan), outcomes)
        return Forecast(weights, blended.of(raw, encoder), blended, alone)

    def finish(
        self, targets: Sequence[Target], forecast: Forecast, folds: Sequence[int]
    ) -> list[Fitted]:
        """The calibrated weights that predict each of these folds."""
        remaining = [fold for fold in folds if fold not in forecast.weights]
        weights = forecast.weights | self.fit(targets, remaining)
        fitted = []
        for fold in folds:
            calibration = forecast.calibration_of(fold)
            calibrated = weights[fold] * calibration.slopes
            calibrated[-1] += calibration.shifts
            fitted.append(Fitted(calibrated, calibration))
        return fitted

    def _teachers(self, fold: int) -> Flags:
        # A later question's track record holds the outcomes of earlier ones, so a model that has
        # seen it flatters them. The first fold has no past, and its risks decide nothing.
        return self._folds < fold if fold else self._folds > 0

    def _fits(self, targets: Sequence[Target], folds: Sequence[int]) -> Iterator[_Fit]:
        for rows in map(self._teachers, folds):
            by_target = log_count_ratios(self._matrix, [each.outcomes for each in targets], rows)
            for target, ratios in zip(targets, by_target, strict=True):
                priors = self._design.priors(ratios, target.without) * target.prior_scale
                yield _Fit(target.outcomes, rows, priors)

    def _run(self, fits: Iterable[_Fit]) -> list[Floats]:
        with shared(self._matrix) as matrix:
            return list(map_shards(partial(_weights, matrix), fits))


def _weights(matrix: Callable[[], sparse.csr_array], fit: _Fit) -> Floats:
    counts = np.bincount(fit.outcomes[fit.rows], minlength=2)
    if counts.all():
        return fit_logistic(matrix(), *fit)
    # With one outcome alone, all that can be learnt is the intercept, which comes last.
    return np.r_[np.zeros(len(fit.priors) - 1), logit((counts[1] + 1) / (counts.sum() + 2))]
