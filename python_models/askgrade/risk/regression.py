"""Logistic regression with a prior for each column, and the calibration of its log odds."""

import numpy as np
from scipy import optimize, sparse
from sklearn.linear_model import LogisticRegression

from askgrade.arrays import Flags, Floats

# On real questions this leaves the log odds within about 0.02 of an exact fit's.
_TOLERANCE = 0.02
_CALIBRATION_PRIORS = np.array([0.5, 1.0])
_LEAST_SLOPE = 0.05


def fit_logistic(matrix: sparse.csr_array, is_bad: Flags, rows: Flags, priors: Floats) -> Floats:
    """Fit a weight for each column on the marked rows. An intercept needs a column of its own.

    A prior is the standard deviation of its column's weight, and zero leaves the column out.
    Scaling each column by its prior turns that into scikit-learn's uniform penalty.
    """
    # Only the values are copied: the indices are shared, and the other rows get no weight.
    values = priors.astype(np.float32)[matrix.indices]
    values *= matrix.data
    scaled = sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)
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
