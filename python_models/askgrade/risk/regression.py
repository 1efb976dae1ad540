"""Ridge logistic regression on chosen rows and scaled columns of shared matrices.

scikit-learn would need its own copy of the matrices for every fold and every ablation.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from scipy.special import expit

from askgrade.risk.curves import Floats

_INTERCEPT_PRIOR = 5.0
_CALIBRATION_PRIORS = np.array([0.5, 1.0])
_LEAST_SLOPE = 0.05


def fit_logistic(
    terms: sparse.csr_array,
    counts: NDArray[np.float32],
    is_bad: Floats,
    rows: NDArray[np.bool_],
    term_priors: Floats,
    count_priors: Floats,
) -> tuple[Floats, Floats, float]:
    """Return the weights of the terms, those of the counts, and the intercept.

    A prior is the standard deviation of its column's weight; zero leaves the column out.
    """
    split = terms.shape[1]
    used = rows.astype(np.float32)
    priors = np.append(count_priors, _INTERCEPT_PRIOR)
    dense = np.column_stack([counts[rows], np.ones(rows.sum(), np.float32)])
    # The counts are much alike. Searching in a basis that undoes this takes far fewer steps.
    curvature = 0.15 * (dense.T @ dense) * np.outer(priors, priors) + np.eye(len(priors))
    basis = 1.7 * np.linalg.cholesky(np.linalg.inv(curvature))
    del dense

    def weights(point: Floats) -> tuple[Floats, Floats, float]:
        of_counts = priors * (basis @ point[split:])
        return term_priors * point[:split], of_counts[:-1], float(of_counts[-1])

    def loss_and_gradient(point: Floats) -> tuple[float, Floats]:
        of_terms, of_counts, intercept = weights(point)
        log_odds = terms @ of_terms.astype(np.float32) + counts @ of_counts.astype(np.float32)
        log_odds = log_odds.astype(np.float64) + intercept
        errors = (used * (expit(log_odds) - is_bad)).astype(np.float32)
        whitened = basis @ point[split:]
        penalty = (point[:split] @ point[:split] + whitened @ whitened) / 2
        gradient = [
            term_priors * (errors @ terms) + point[:split],
            basis.T @ (priors * np.append(errors @ counts, errors.sum()) + whitened),
        ]
        return _log_loss(log_odds[rows], is_bad[rows]) + float(penalty), np.concatenate(gradient)

    best = optimize.minimize(
        loss_and_gradient,
        np.zeros(split + len(priors)),
        jac=True,
        method="L-BFGS-B",
        options={"ftol": 1e-5, "maxcor": 5, "maxiter": 100},
    )
    return weights(best.x)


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
