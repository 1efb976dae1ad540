"""The numeric features that the model may use, and the words for their values."""

from dataclasses import dataclass

import pyarrow as pa

WORDS_FAMILY = "words"
AUTHOR_FAMILIES = ("popularity", "author")
# The date absorbs the site's drift, which words would otherwise learn. It is never a reason.
TIME_FAMILY = "time"


@dataclass(frozen=True)
class Feature:
    name: str
    family: str
    topic: str
    phrase: str
    phrase_if_zero: str | None
    phrase_if_one: str | None
    advice_if_low: str | None
    advice_if_high: str | None

    def describe(self, value: float) -> str:
        if value == 0 and self.phrase_if_zero:
            return self.phrase_if_zero
        if value == 1 and self.phrase_if_one:
            return self.phrase_if_one
        if "{days}" in self.phrase:
            return self.phrase.replace("{days}", _duration(value))
        return self.phrase.replace("{}", _number(value))


def _number(value: float) -> str:
    # Cut and not rounded, so that 99.7% never reads as 100%.
    return (
        f"{int(value):,}"
        if abs(value) >= 10
        else f"{float(f'{value:.2g}'):.6f}".rstrip("0").rstrip(".")
    )


def _duration(days: float) -> str:
    units = {"years": 365.25, "days": 1, "hours": 1 / 24, "minutes": 1 / 1440}
    unit = next((name for name, length in units.items() if days >= 2 * length), None)
    return f"{int(days / units[unit])} {unit}" if unit else "moments"


def read_features(table: pa.Table) -> list[Feature]:
    return [Feature(**row) for row in table.sort_by("name").to_pylist()]
