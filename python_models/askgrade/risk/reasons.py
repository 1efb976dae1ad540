"""Puts the largest parts of a prediction into plain words."""

import re
from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from askgrade.arrays import Floats
from askgrade.risk.curves import feature_values
from askgrade.risk.features import TIME_FAMILY, Feature
from askgrade.risk.model import RiskModel
from askgrade.risk.words import field_text
from askgrade.text.markup import PLACEHOLDER

REASON = pa.struct(
    {"topic": pa.string(), "reason": pa.string(), "effect": pa.float64(), "advice": pa.string()}
)
_MOST_REASONS = 5
# In log odds. Past the first reason, anything smaller is not worth a reader's time.
_LEAST_EFFECT = 0.05
_MOST_WORDS = 3
_LEAD_INS = {"wording": "wording such as", "code_words": "code with", "tag_names": "tagged"}
_HAS_LETTER = re.compile(r"[^\W\d]")
_WORDING_ADVICE = (
    "Questions worded like this often fare badly here. Ask about one specific problem, and say "
    "what you have tried."
)


def explain(
    model: RiskModel,
    questions: pa.Table,
    features: list[Feature],
    terms: sparse.csr_array,
    effects: dict[str, Floats],
    scored_by: NDArray[np.int64],
) -> pa.Array:
    """For each question, its strongest topics. Features that say the same thing share a topic.

    `scored_by` holds each question's column of the weights: 0 for `risk`, and 1 for `text_risk`.
    """
    members: dict[str, list[Feature]] = defaultdict(list)
    for feature in features:
        if feature.name in model.curves and feature.family != TIME_FAMILY:
            members[feature.topic].append(feature)
    word_topics = model.vocabulary.recipe.topics
    totals = {topic: effects[topic] for topic in word_topics}
    totals |= {
        topic: np.sum([effects[f.name] for f in group], axis=0) for topic, group in members.items()
    }
    topics, matrix = list(totals), np.column_stack(list(totals.values()))
    values = {name: feature_values(questions, name) for name in model.curves}
    words = _TellingWords(model, questions, terms)

    def reason(row: int, topic: str, effect: float) -> dict[str, Any] | None:
        if topic in word_topics:
            telling = words.of(row, topic, scored_by[row], np.sign(effect))
            text = telling and f"{_LEAD_INS[topic]} {telling}"
            advice = _WORDING_ADVICE if topic == "wording" else None
        else:
            feature = max(members[topic], key=lambda f: effects[f.name][row] * effect)
            value, curve = values[feature.name][row], model.curves[feature.name]
            is_low = value < curve.knots[curve.effects[:, scored_by[row]].argmin()]
            text = feature.describe(value)
            advice = feature.advice_if_low if is_low else feature.advice_if_high
        found = {"topic": topic, "reason": text, "effect": round(effect, 4)}
        return found | {"advice": advice if effect > 0 else None} if text else None

    all_reasons = []
    for row, order in enumerate(np.argsort(-np.abs(matrix), axis=1, kind="stable").tolist()):
        reasons: list[dict[str, Any]] = []
        for column in order:
            effect = float(matrix[row, column])
            if len(reasons) == _MOST_REASONS or abs(effect) <= (_LEAST_EFFECT if reasons else 1e-4):
                break
            if found := reason(row, topics[column], effect):
                reasons.append(found)
        all_reasons.append(reasons)
    return pa.array(all_reasons, pa.list_(REASON))


class _TellingWords:
    """Finds the terms that raise or lower a question's risk most, as its author wrote them."""

    def __init__(self, model: RiskModel, questions: pa.Table, terms: sparse.csr_array) -> None:
        self._vocabulary, self._weights, self._terms = model.vocabulary, model.term_weights, terms
        self._names = model.vocabulary.table["term"]
        self._stemmed = {
            name: field_text(questions, field)
            for name, field in model.vocabulary.recipe.fields.items()
            if field.stem_letters
        }

    def of(self, row: int, topic: str, scored_by: int, direction: float) -> str:
        entries = slice(*self._terms.indptr[row : row + 2])
        columns = self._terms.indices[entries]
        pushes = self._terms.data[entries] * self._weights[columns, scored_by] * direction
        pushes *= self._vocabulary.in_topic[topic][columns]
        chosen: list[str] = []
        for entry in np.argsort(-pushes, kind="stable")[: 4 * _MOST_WORDS]:
            if pushes[entry] <= 0 or len(chosen) == _MOST_WORDS:
                break
            word = self._as_written(row, int(columns[entry]))
            overlaps = any(set(word.lower().split()) & set(w.lower().split()) for w in chosen)
            if _HAS_LETTER.search(word) and not overlaps:
                chosen.append(word)
        return ", ".join(f'"{word}"' for word in chosen)

    def _as_written(self, row: int, column: int) -> str:
        term: str = self._names[column].as_py()
        name = next(name for name, span in self._vocabulary.columns.items() if column < span.stop)
        field = self._vocabulary.recipe.fields[name]
        if len(term) == field.stem_letters:
            words = re.findall(field.pattern, self._stemmed[name][row].as_py())
            return next((word for word in words if word.startswith(term)), term)
        return term.strip(f"{field.start_mark}{field.end_mark}{PLACEHOLDER} ")
