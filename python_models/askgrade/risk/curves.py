"""A count's effect on the risk is a curve of straight pieces, flat beyond its end knots."""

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
    """`effects` has a row for each knot, in log odds, and a column for each model."""

    knots: Floats
    effects: Floats

    def at(self, values: Floats) -> Floats:
        """The effects of these values. A missing value has none."""
        effects = [np.interp(values, self.knots, column) for column in self.effects.T]
        return np.where(np.isnan(values)[:, None], 0.0, np.column_stack(effects))


@dataclass(frozen=True)
class Ramps:
    """A curve's basis: a column for each piece, rising from 0 to 1 along it, less its mean."""

    knots: Floats
    means: Floats

    def of(self, values: Floats) -> Floats:
        return np.nan_to_num(_rise(values, self.knots) - self.means)

    def curve(self, weights: Floats) -> Curve:
        return Curve(self.knots, self.of(self.knots) @ weights)


def choose_ramps(values: Floats, examples: int) -> Ramps | None:
    """Place knots on training values: the fewer the examples, the fewer. None if all are equal."""
    known = values[~np.isnan(values)]
    if not len(known):
        return None
    quantiles = next(levels for least, levels in _KNOTS_BY_EXAMPLES.items() if examples >= least)
    knots = np.unique(np.quantile(known, quantiles, method="lower"))
    return Ramps(knots, _rise(known, knots).mean(axis=0)) if len(knots) > 1 else None


def feature_values(questions: pa.Table, feature: str) -> Floats:
    return questions[feature].to_numpy().astype(np.float64)


def _rise(values: Floats, knots: Floats) -> Floats:
    return np.clip((values[:, None] - knots[:-1]) / np.diff(knots), 0, 1)
