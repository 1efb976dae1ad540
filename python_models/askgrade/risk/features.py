"""The numeric features that the model may use, and what a reason may say of each."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from askgrade.arrays import Flags, Floats

WORDS_FAMILY = "words"
# The topic of the tuned encoder's part, and the family of that and of the embeddings' features.
ENCODER = "encoder"
AUTHOR_FAMILIES = ("popularity", "author")
# The site's recent rate of bad questions. It absorbs the drift that words would otherwise learn.
TIME_FAMILY = "time"
# The evidence of an earlier original, which only `duplicate_risk` reads.
ORIGINALS_FAMILY = "originals"
# The rare problems and the closings with no reason on record. It is learnt, but never named.
OTHER_PROBLEM = "other"
# A problem with fewer examples than this is pooled with the unnamed ones.
FEWEST_OF_A_PROBLEM = 100

_COMPARISONS: dict[str, Callable[[Floats, float], Flags]] = {
    "=": np.equal,
    ">": np.greater,
    "<": np.less,
}


@dataclass(frozen=True)
class Statement:
    """A row of the seed risk_phrases, which describes its columns."""

    direction: str | None
    holds_if: str | None
    phrase: str
    advice: str | None = None
    premise: str | None = None

    def holds(self, values: Floats, quartiles: Floats) -> Flags:
        low, median, high = quartiles
        holds = ~np.isnan(values)
        for condition in (self.holds_if or "").split():
            if condition == "low":
                holds &= (values <= low) & (values < median)
            elif condition == "high":
                holds &= (values >= high) & (values > median)
            else:
                holds &= _COMPARISONS[condition[0]](values, float(condition[1:]))
        return holds

    def describe(self, value: float, median: float, tag: str | None = None) -> str:
        return self.phrase.format(
            n="one" if value == 1 else _number(value),
            s="" if value == 1 else "s",
            days=_duration(value) if "{days}" in self.phrase else None,
            usual=_number(float(f"{median:.2g}")) if "{usual}" in self.phrase else None,
            tag=tag,
        )


@dataclass(frozen=True)
class Feature:
    name: str
    family: str
    topic: str
    statements: list[Statement] = field(compare=False)


def _number(value: float) -> str:
    # Cut and not rounded, so that 99.7% never reads as 100%.
    return f"{int(value):,}" if abs(value) >= 10 else f"{round(value, 1):g}"


def _duration(days: float) -> str:
    units = {"years": 365.25, "months": 30.44, "days": 1, "hours": 1 / 24, "minutes": 1 / 1440}
    unit = next((name for name, length in units.items() if days >= 2 * length), None)
    return f"{int(days / units[unit])} {unit}" if unit else "moments"


def read_features(table: pa.Table) -> list[Feature]:
    return [
        Feature(**row | {"statements": [Statement(**each) for each in row["statements"]]})
        for row in table.sort_by("name").to_pylist()
    ]
