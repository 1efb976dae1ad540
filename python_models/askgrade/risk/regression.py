"""Logistic regression with a prior for each column, and the calibration of its log odds."""

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from askgrade.arrays import Flags, Floats

# On real questions this leaves the log odds within about 0.02 of an exact fit's.
_TOLERANCE = 0.02
_CALIBRATION_PRIORS = np.array([0.5, 1.0])
_LEAST_SLOPE = 0.05
# The linear model always keeps a share, so that its reasons and its advice still hold.
_MOST_OF_A_BLEND = 0.9


def fit_logistic(matrix: sparse.csr_array, is_bad: Flags, rows: Flags, priors: Floats) -> Floats:
    """Fit a weight for each column on the marked rows. An intercept needs a column of its own.

    A prior is the standard deviation of its column's weight, and zero leaves the column out.
    Scaling each column by its prior turns that into scikit-learn's uniform penalty.
    """
    # Only the values are copied: the indices are shared, and unmarked rows get no weight.
    first, last = np.flatnonzero(rows)[[0, -1]]
    starts = matrix.indptr[first : last + 2]
    indices = matrix.indices[starts[0] : starts[-1]]
    values = priors.astype(np.float32)[indices]
    values *= matrix.data[starts[0] : starts[-1]]
    scaled = sparse.csr_array((values, indices, starts - starts[0]), (len(starts) - 1, len(priors)))
    is_bad, rows = is_bad[first : last + 1], rows[first : last + 1]
    # L-BFGS takes about twice as long, and liblinear makes a larger copy of the whole matrix.
    regression = LogisticRegression(
        solver="sag", tol=_TOLERANCE, fit_intercept=False, random_state=0
    )
    return regression.fit(scaled, is_bad, sample_weight=rows).coef_[0] * priors


def fit_calibration(log_odds: Floats, is_bad: Flags) -> tuple[float, float]:
    """Platt's slope and shift. The slope stays positive, so the order of the risks is kept.

    The penalty pulls them towards 1 and 0, so that a few examples change little. On sites
    of 300 questions, scikit-learn's LogisticRegression instead reversed the order in 3 trials of
    32, and lost 0.016 of AUC on average.
    """
    centre = log_odds.mean()

    def loss(point: Floats) -> float:
        slope, shift = point
        penalty = np.sum(((point - [1, 0]) / _CALIBRATION_PRIORS) ** 2) / 2
        moved = slope * (log_odds - centre) + centre + shift
        return float(np.sum(np.logaddexp(0, moved) - is_bad * moved) + penalty)

    slope, shift = optimize.minimize(loss, [1, 0], bounds=[(_LEAST_SLOPE, None), (None, None)]).x
    return slope, shift + centre * (1 - slope)


def fit_lasting_calibration(log_odds: Floats, is_bad: Flags) -> tuple[float, float]:
    """The same slope, with only the part of the shift that is likely to hold in the next period.

    Much of a period's excess of bad questions is that period's own. On ten time splits inside
    `train`, the next period's calibration error averaged 0.024 with half of it, 0.028 with all of
    it and 0.032 with none.
    """
    slope, shift = fit_calibration(log_odds, is_bad)
    forecast = expit(log_odds).mean()
    level = optimize.brentq(lambda at: expit(slope * log_odds + at).mean() - forecast, -100, 100)
    return slope, (level + shift) / 2


def fit_blend(own: Floats, other: Floats, is_bad: Flags) -> float:
    """The share that `other` log odds deserve in a weighted mean with these.

    It is zero unless they improve the likelihood by more than chance would, at two standard errors.
    """
    if np.isnan(other).any() or len(set(is_bad)) < 2:
        return 0.0
    losses = []
    for columns in (own[:, None], np.column_stack([own, other])):
        fitted = LogisticRegression(solver="newton-cholesky").fit(columns, is_bad)
        losses.append(log_loss(is_bad, fitted.predict_proba(columns), normalize=False))
    weights = fitted.coef_[0].clip(min=0)
    if 2 * (losses[0] - losses[1]) <= 2**2 or not weights[1]:
        return 0.0
    return min(weights[1] / weights.sum(), _MOST_OF_A_BLEND)
