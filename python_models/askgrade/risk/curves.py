"""A numeric feature's effect is a linear spline: straight between knots, and flat beyond them."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from askgrade.arrays import Floats

# With at least this many questions of the rarer outcome, a curve has knots at these quantiles.
_KNOTS_BY_EXAMPLES = {
    500: (0.005, 0.25, 0.5, 0.75, 0.93, 0.995),
    100: (0.01, 0.4, 0.8, 0.99),
    0: (0.05, 0.95),
}


@dataclass(frozen=True)
class Curve:
    """`effects` has a row for each knot, in log odds, and a column for each model.

    `quartiles` are those of the training values. They tell a reason what is low or high.
    """

    knots: Floats
    effects: Floats
    quartiles: Floats

    def at(self, values: Floats) -> Floats:
        """The effects of these values. A missing value has none."""
        effects = np.array([np.interp(values, self.knots, column) for column in self.effects.T]).T
        effects[np.isnan(values)] = 0
        return effects


@dataclass(frozen=True)
class SplineBasis:
    """A column for each piece of a curve, which rises from 0 to 1 along that piece.

    A weight is then its piece's rise, and the penalty favours small steps between knots. The
    B-splines of scikit-learn's SplineTransformer are less accurate under the same penalty: at their
    best strength they lost 0.002 of AUC on 15,000 real questions, and 0.004 on 2,000.
    """

    knots: Floats
    # Each column's mean over the training values. A missing value is given these.
    means: Floats
    quartiles: Floats

    def of(self, values: Floats) -> Floats:
        return np.where(np.isnan(values)[:, None], self.means, _rise(values, self.knots))

    def curve(self, weights: Floats) -> Curve:
        """The curve of these weights, shifted so that its mean effect is zero."""
        return Curve(self.knots, (self.of(self.knots) - self.means) @ weights, self.quartiles)


class LinearBasis(SplineBasis):
    """One column, the value itself. Its line goes on well past the training values."""

    def of(self, values: Floats) -> Floats:
        return np.nan_to_num(values.clip(*self.knots) - self.knots.mean())[:, None]


def linear_basis(values: Floats, reach: float) -> SplineBasis | None:
    """A line for `reach` on either side of the training values' mean. None if all are equal."""
    known = values[~np.isnan(values)]
    if not len(known) or not np.ptp(known):
        return None
    return LinearBasis(known.mean() + np.array([-reach, reach]), np.zeros(1), _quartiles(known))


def choose_basis(values: Floats, examples: int) -> SplineBasis | None:
    """Place knots on training values: the fewer the examples, the fewer. None if all are equal."""
    known = values[~np.isnan(values)]
    if not len(known):
        return None
    quantiles = next(levels for least, levels in _KNOTS_BY_EXAMPLES.items() if examples >= least)
    knots = np.unique(np.quantile(known, quantiles, method="lower"))
    if len(knots) == 1:
        return None
    return SplineBasis(knots, _rise(known, knots).mean(axis=0), _quartiles(known))


def feature_values(questions: pa.Table, feature: str) -> Floats:
    return questions[feature].to_numpy().astype(np.float64)


def _quartiles(values: Floats) -> Floats:
    return np.quantile(values, [0.25, 0.5, 0.75], method="lower")


def _rise(values: Floats, knots: Floats) -> Floats:
    return np.clip((values[:, None] - knots[:-1]) / np.diff(knots), 0, 1)
