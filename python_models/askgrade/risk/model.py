"""The fitted model, and its form as the table marts.risk_model."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from askgrade.arrays import Floats
from askgrade.risk.curves import Curve, feature_values
from askgrade.risk.recipe import TextRecipe
from askgrade.risk.words import Vocabulary

INTERCEPT = "intercept"
SCHEMA = pa.schema(
    {
        "position": pa.int64(),
        "feature": pa.string(),
        "term": pa.string(),
        "idf": pa.float64(),
        "knot": pa.float64(),
        "weight": pa.float64(),
        "text_weight": pa.float64(),
    }
)


@dataclass(frozen=True)
class RiskModel:
    """Two models side by side: column 0 of every weight gives `risk`, and column 1 `text_risk`.

    `constants` holds the intercept, and for each topic of words the shift that centres its effect.
    """

    vocabulary: Vocabulary
    term_weights: Floats
    curves: dict[str, Curve]
    constants: dict[str, Floats]

    @cached_property
    def _weights_by_topic(self) -> dict[str, Floats]:
        return {
            t: self.term_weights * mask[:, None] for t, mask in self.vocabulary.in_topic.items()
        }

    def effects(self, questions: pa.Table, terms: sparse.csr_array) -> dict[str, Floats]:
        """What each part adds to each question's log odds. Their sum is the prediction."""
        effects = {INTERCEPT: np.tile(self.constants[INTERCEPT], (len(questions), 1))}
        for topic, weights in self._weights_by_topic.items():
            effects[topic] = terms @ weights + self.constants[topic]
        for feature, curve in self.curves.items():
            effects[feature] = curve.at(feature_values(questions, feature))
        return effects

    def calibrated(self, slopes: Floats, shifts: Floats) -> "RiskModel":
        constants = {name: constant * slopes for name, constant in self.constants.items()}
        constants[INTERCEPT] += shifts
        return replace(
            self,
            term_weights=self.term_weights * slopes,
            curves={name: Curve(c.knots, c.effects * slopes) for name, c in self.curves.items()},
            constants=constants,
        )

    def to_table(self) -> pa.Table:
        def rows(weights: Floats, **columns: object) -> pa.Table:
            return pa.table(columns | {"weight": weights[:, 0], "text_weight": weights[:, 1]})

        words = self.vocabulary.table
        parts = [
            SCHEMA.empty_table().drop_columns("position"),
            rows(np.array([*self.constants.values()]), feature=list(self.constants)),
            *(
                rows(curve.effects, feature=[name] * len(curve.knots), knot=curve.knots)
                for name, curve in self.curves.items()
            ),
            rows(self.term_weights, feature=words["field"], term=words["term"], idf=words["idf"]),
        ]
        table = pa.concat_tables(parts, promote_options="default")
        table = table.append_column("position", pa.array(np.arange(len(table))))
        return table.select(SCHEMA.names).cast(SCHEMA)

    @classmethod
    def from_table(cls, table: pa.Table, recipe: TextRecipe) -> "RiskModel":
        """Read the rows of `to_table`, given the recipe that they were fitted with."""
        table = table.sort_by("position").combine_chunks()
        words = table.filter(pc.field("term").is_valid())
        others = table.filter(pc.field("term").is_null()).to_pylist()
        curves, constants = {}, {}
        for feature, group in groupby(others, itemgetter("feature")):
            numbers = np.array([*map(itemgetter("knot", "weight", "text_weight"), group)], float)
            if np.isnan(numbers[0, 0]):
                constants[feature] = numbers[0, 1:]
            else:
                curves[feature] = Curve(numbers[:, 0], numbers[:, 1:])
        vocabulary = words.select(["feature", "term", "idf"]).rename_columns({"feature": "field"})
        weights = np.column_stack([words["weight"].to_numpy(), words["text_weight"].to_numpy()])
        return cls(Vocabulary(recipe, vocabulary), weights, curves, constants)
