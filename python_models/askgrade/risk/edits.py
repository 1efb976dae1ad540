"""Mechanical advice, which is tried on the question's text before it is given."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from askgrade.arrays import Flags, Floats
from askgrade.risk.curves import feature_values
from askgrade.risk.model import RISK, TEXT_RISK, RiskModel

# An edit also nudges the lengths and the readability, which are not measured again. So the rest
# must fall by this much in log odds, and by more the larger the edited share of the prose.
_LEAST_GAIN = 0.02
_GAIN_PER_SHARE = 5
_ASKING = "how|what|why|which|where|when|who|is|are|can|could|do|does|should|will|would"


@dataclass(frozen=True)
class Edit:
    """A substitution in one column of text. Each match moves `feature` by `step`."""

    column: str
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]
    feature: str | None = None
    step: int = -1

    def apply(self, text: str) -> tuple[str, int]:
        return re.subn(self.pattern, self.replacement, text)


def _upper(match: re.Match[str]) -> str:
    return match[0].upper()


_LOWER_WORD = r"[^\W\dA-Z_](?=[^\W\dA-Z_]*(?:[\s,:?'\u2019]|$))"
EDITS = {
    "title_capital": Edit("title", rf"^{_LOWER_WORD}", _upper, "title_starts_in_lower_case"),
    "title_case": Edit("title", r"^(?=.*\s.*\s)[^a-z]+$", lambda m: m[0].capitalize()),
    "title_question": Edit(
        "title", rf"(?i)^((?:{_ASKING})\b[^?.]*[^?.!\s])[.!\s]*$", r"\1?", "title_is_a_question", 1
    ),
    "body_capital": Edit("prose", rf"^{_LOWER_WORD}", _upper, "body_starts_in_lower_case"),
    "sentence_capitals": Edit(
        "prose",
        rf"(?<=[a-z]{{2}}[.?!])(?<!etc\.)(?<!\b(?:vs|eg|ie|ex)\.) +{_LOWER_WORD}",
        _upper,
        "lowercase_sentences",
    ),
    "capital_i": Edit("prose", r"(?<!\S)i(?=['\u2019]| [a-z]{2})", "I", "lowercase_i"),
    "exclamation_marks": Edit("prose", r"(?<=\w)!+(?!\S)", ".", "exclamation_marks"),
    "ellipses": Edit("prose", r"(?<=\w)\.\.+(?!\S)", ".", "ellipses"),
    "spaces_before": Edit("prose", r"(?<=\w) (?=[,?!.](?!\S))", "", "spaces_before_punctuation"),
    "spaces_after": Edit("prose", r"(?<=[a-z]{2}),(?=[a-zA-Z])", ", ", "missing_spaces"),
}


def lower_the_risk(
    model: RiskModel, questions: pa.Table, terms: sparse.csr_array, tries: list[tuple[int, Edit]]
) -> Flags:
    """Whether each edit, made to the question in that row, lowers both of its risks."""
    if not tries:
        return np.empty(0, bool)
    rows = np.array([row for row, _ in tries])
    before = questions.select(model.vocabulary.recipe.sources).take(rows).to_pylist()
    after, moves, shares = [], [], []
    for texts, (_, edit) in zip(before, tries, strict=True):
        edited, count = edit.apply(texts[edit.column])
        after.append(texts | {edit.column: edited})
        moves.append(
            _case_moves(texts, edit.column, edited) | _slip_moves(texts, edit.column, edited)
        )
        shares.append(count / len(edited) * (edit.column == "prose"))
    edited_columns = {edit.column for _, edit in tries}
    change = _change_by_terms(model, terms[rows], pa.Table.from_pylist(after), edited_columns)
    for name in sorted({name for move in moves for name in move} & model.curves.keys()):
        values, curve = feature_values(questions, name)[rows], model.curves[name]
        change += curve.at(values + [move.get(name, 0) for move in moves]) - curve.at(values)
    least_gain = _LEAST_GAIN + _GAIN_PER_SHARE * np.array(shares)
    return np.maximum(change[:, RISK], change[:, TEXT_RISK]) <= -least_gain


def _change_by_terms(
    model: RiskModel, before: sparse.csr_array, after: pa.Table, edited_columns: set[str]
) -> Floats:
    """Only the fields that read an edited column are counted again. `before` is used up."""
    change = np.zeros((len(after), model.term_weights.shape[1]))
    for name, field in model.vocabulary.recipe.fields.items():
        columns = model.vocabulary.columns[name]
        if edited_columns.isdisjoint(field.sources):
            before.data[(columns.start <= before.indices) & (before.indices < columns.stop)] = 0
        else:
            change += model.vocabulary.field_matrix(after, name) @ model.term_weights[columns]
    return change - before @ model.term_weights


def _slip_moves(texts: dict[str, str], column: str, edited: str) -> dict[str, float]:
    """How the counts of slips move. Mending one can make another, as a new full stop can."""
    return {
        edit.feature: edit.step * (edit.apply(texts[column])[1] - edit.apply(edited)[1])
        for edit in EDITS.values()
        if edit.feature and edit.column == column
    }


def _case_moves(texts: dict[str, str], column: str, edited: str) -> dict[str, float]:
    """How the shares of capitals move. In a short text one letter moves them far."""
    capitals = sum(map(str.isupper, edited)) - sum(map(str.isupper, texts[column]))
    share = 100 * capitals / sum(len(texts[name]) for name in ("title", "prose", "code"))
    return {
        "uppercase_percentage": share,
        "lowercase_percentage": -share,
        "title_uppercase_percentage": 100 * capitals / len(edited) * (column == "title"),
        "title_length": (len(edited) - len(texts[column])) * (column == "title"),
    }
