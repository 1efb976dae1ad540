"""The fitted model, and its form as the table marts.risk_model."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
from scipy import sparse

from askgrade.arrays import Floats
from askgrade.risk.curves import Curve, feature_values
from askgrade.risk.features import ENCODER
from askgrade.risk.readings import RISK_OUTPUTS, encoder_log_odds
from askgrade.risk.recipe import TextRecipe
from askgrade.risk.words import Vocabulary

INTERCEPT = "intercept"
ENCODER_SLOPE = "encoder_log_odds"
# The columns of every weight. Those of the problems come last.
RISK, TEXT_RISK, DUPLICATE_RISK = range(3)
PROBLEMS = slice(3, None)
_WEIGHTS = ("weight", "text_weight", "duplicate_weight")
SCHEMA = pa.schema(
    {
        "position": pa.int64(),
        "feature": pa.string(),
        "term": pa.string(),
        "idf": pa.float64(),
        "knot": pa.float64(),
        "weight": pa.float64(),
        "text_weight": pa.float64(),
        "duplicate_weight": pa.float64(),
        "problem_weights": pa.map_(pa.string(), pa.float64()),
        "quartiles": pa.list_(pa.float64()),
    }
)


@dataclass(frozen=True)
class RiskModel:
    """Models side by side: `risk`, `text_risk`, `duplicate_risk`, and each of `problems`.

    `constants` holds the intercept, and for each topic of words the shift that centres its effect.
    With an encoder, it also holds the weight of its log odds and the shift that centres those.
    """

    vocabulary: Vocabulary
    term_weights: Floats
    curves: dict[str, Curve]
    constants: dict[str, Floats]
    problems: list[str]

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
        if ENCODER in self.constants:
            log_odds = encoder_log_odds(questions, [*RISK_OUTPUTS, *self.problems])
            effect = log_odds * self.constants[ENCODER_SLOPE] + self.constants[ENCODER]
            effects[ENCODER] = np.nan_to_num(effect)
        return effects

    def with_encoder(self, slopes: Floats, means: Floats) -> RiskModel:
        """This model, with a part for the encoder's log odds if any of them has a weight."""
        part = {ENCODER_SLOPE: slopes, ENCODER: -slopes * means} if slopes.any() else {}
        return replace(self, constants=self.constants | part)

    def to_table(self) -> pa.Table:
        def rows(weights: Floats, **columns: object) -> pa.Table:
            # The fit is far less exact than this, and short decimals take a third of the room.
            weights = weights.round(6)
            by_problem = pa.MapArray.from_arrays(
                np.arange(len(weights) + 1, dtype=np.int32) * len(self.problems),
                pa.array(self.problems * len(weights), pa.string()),
                weights[:, PROBLEMS].ravel(),
            )
            named = dict(zip(_WEIGHTS, weights.T, strict=False))
            return pa.table(columns | named | {"problem_weights": by_problem})

        words = self.vocabulary.table
        parts = [
            SCHEMA.empty_table().drop_columns("position"),
            rows(np.array([*self.constants.values()]), feature=list(self.constants)),
            *(
                rows(
                    curve.effects,
                    feature=[name] * len(curve.knots),
                    knot=curve.knots,
                    quartiles=[curve.quartiles] * len(curve.knots),
                )
                for name, curve in self.curves.items()
            ),
            rows(self.term_weights, feature=words["field"], term=words["term"], idf=words["idf"]),
        ]
        table = pa.concat_tables(parts, promote_options="default")
        table = table.append_column("position", pa.array(np.arange(len(table))))
        return table.select(SCHEMA.names).cast(SCHEMA)

    @classmethod
    def from_table(cls, table: pa.Table, recipe: TextRecipe) -> RiskModel:
        """Read the rows of `to_table`, given the recipe that they were fitted with."""
        table = table.sort_by("position").combine_chunks()
        by_problem = table["problem_weights"].chunk(0)
        problems = [name for name, _ in by_problem[0].as_py()]
        weights = np.column_stack(
            [
                *(table[name].to_numpy() for name in _WEIGHTS),
                by_problem.items.to_numpy().reshape(len(table), len(problems)),
            ]
        )
        # The terms come last.
        first_term = table["term"].null_count
        others = table[:first_term].select(["position", "feature", "knot", "quartiles"])
        curves, constants = {}, {}
        for feature, group in groupby(others.to_pylist(), itemgetter("feature")):
            rows = list(group)
            effects = weights[[row["position"] for row in rows]]
            if rows[0]["knot"] is None:
                constants[feature] = effects[0]
            else:
                knots = np.array([row["knot"] for row in rows])
                curves[feature] = Curve(knots, effects, np.array(rows[0]["quartiles"]))
        words = table[first_term:].select(["feature", "term", "idf"])
        vocabulary = Vocabulary(recipe, words.rename_columns({"feature": "field"}))
        return cls(vocabulary, weights[first_term:], curves, constants, problems)
