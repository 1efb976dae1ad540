"""The counts that the model may use, as int_risk_feature_list declares them."""

from dataclasses import dataclass

import pyarrow as pa

AUTHOR_FAMILIES = ("popularity", "author")
# The date takes up the site's drift, so that no word stands in for it. It is never a reason.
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
        number = f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"
        return self.phrase.replace("{}", number)


def read_features(table: pa.Table) -> list[Feature]:
    return [Feature(**row) for row in table.sort_by("name").to_pylist()]
