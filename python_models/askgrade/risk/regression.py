"""Ridge logistic regression on shards of rows, with a prior for each column.

scikit-learn would need its own copy of the whole matrix for every fold and every ablation.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from scipy.special import expit

from askgrade.arrays import Floats

_INTERCEPT_PRIOR = 5.0
# These two shape the search, and not its result.
_TYPICAL_VARIANCE = 0.15
_STEP = 1.7
_CALIBRATION_PRIORS = np.array([0.5, 1.0])
_LEAST_SLOPE = 0.05


class Shard(NamedTuple):
    """Some questions' terms, ramps of counts, and outcomes."""

    terms: sparse.csr_array
    counts: NDArray[np.float32]
    is_bad: Floats


class Fit(NamedTuple):
    of_terms: NDArray[np.float32]
    of_counts: NDArray[np.float32]
    intercept: float

    def log_odds(self, shards: Sequence[Shard]) -> Floats:
        parts = [shard.terms @ self.of_terms + shard.counts @ self.of_counts for shard in shards]
        return np.concatenate(parts, dtype=np.float64) + self.intercept


def fit_logistic(shards: Sequence[Shard], term_priors: Floats, count_priors: Floats) -> Fit:
    """A prior is the standard deviation of its column's weight. Zero leaves the column out.

    The counts are much alike, and terms can stand in for them, which slows a plain search fivefold.
    So the search moves in decorrelated counts, and whatever of the terms' effect the counts could
    have given is taken back from them. The minimum is the same.
    """
    split = len(term_priors)
    priors = np.append(count_priors, _INTERCEPT_PRIOR).astype(np.float32)
    counts = np.vstack([np.pad(s.counts, ((0, 0), (0, 1)), constant_values=1) for s in shards])
    counts *= priors
    is_bad = np.concatenate([shard.is_bad for shard in shards])
    edges = np.cumsum([len(shard.is_bad) for shard in shards])[:-1]
    inverse = np.linalg.inv(_TYPICAL_VARIANCE * (counts.T @ counts) + np.eye(len(priors)))
    basis, overlap = _STEP * np.linalg.cholesky(inverse), _TYPICAL_VARIANCE * inverse

    def unpack(point: Floats) -> tuple[NDArray[np.float32], NDArray[np.float32], Floats]:
        """The terms' weights, their effect on each row, and the weights of the scaled counts."""
        of_terms = (term_priors * point[:split]).astype(np.float32)
        effects = np.concatenate([shard.terms @ of_terms for shard in shards])
        return of_terms, effects, basis @ point[split:] - overlap @ (effects @ counts)

    def loss_and_gradient(point: Floats) -> tuple[float, Floats]:
        _, effects, of_counts = unpack(point)
        log_odds = (effects + counts @ of_counts.astype(np.float32)).astype(np.float64)
        errors = (expit(log_odds) - is_bad).astype(np.float32)
        by_count = errors @ counts + of_counts
        errors -= counts @ (overlap @ by_count).astype(np.float32)
        by_term = sum(e @ s.terms for e, s in zip(np.split(errors, edges), shards, strict=True))
        penalty = float(point[:split] @ point[:split] + of_counts @ of_counts) / 2
        gradient = np.concatenate([term_priors * by_term + point[:split], basis.T @ by_count])
        return _log_loss(log_odds, is_bad) + penalty, gradient

    best = optimize.minimize(
        loss_and_gradient,
        np.zeros(split + len(priors)),
        jac=True,
        method="L-BFGS-B",
        options={"ftol": 1e-5, "maxcor": 5},
    )
    of_terms, _, of_counts = unpack(best.x)
    of_counts *= priors
    return Fit(of_terms, of_counts[:-1].astype(np.float32), of_counts[-1])


def fit_calibration(log_odds: Floats, is_bad: Floats) -> tuple[float, float]:
    """Platt's slope and shift. Few examples leave them near 1 and 0. The slope stays positive."""
    centre = log_odds.mean()

    def loss(point: Floats) -> float:
        slope, shift = point
        penalty = np.sum(((point - [1, 0]) / _CALIBRATION_PRIORS) ** 2) / 2
        return _log_loss(slope * (log_odds - centre) + centre + shift, is_bad) + float(penalty)

    slope, shift = optimize.minimize(loss, [1, 0], bounds=[(_LEAST_SLOPE, None), (None, None)]).x
    return slope, shift + centre * (1 - slope)


def _log_loss(log_odds: Floats, is_bad: Floats) -> float:
    return float(np.sum(np.logaddexp(0, log_odds) - is_bad * log_odds))
