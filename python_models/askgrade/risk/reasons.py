"""Puts the largest parts of a prediction into plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from askgrade.arrays import Floats, Integers
from askgrade.risk.advice import Situation
from askgrade.risk.curves import feature_values
from askgrade.risk.edits import EDITS, Edit, lower_the_risk
from askgrade.risk.features import ENCODER, Feature, Statement
from askgrade.risk.model import INTERCEPT, RiskModel
from askgrade.risk.sentences import encoder_reason
from askgrade.risk.telling import TellingWords

REASON = pa.struct(
    {
        "topic": pa.string(),
        "reason": pa.string(),
        "effect": pa.float64(),
        "advice": pa.string(),
        "phrases": pa.list_(pa.string()),
    }
)
_MOST_REASONS = 5
# In log odds. Past the first reason, anything smaller is not worth a reader's time.
_LEAST_EFFECT = 0.05
# The names in code say little to a reader, so they are quoted only if they raise the risk this far.
_LEAST_CODE_EFFECT = 0.2
# Advice on the question as a whole goes with the first of these topics that raises its risk.
_SUBJECT_TOPICS = ("wording", ENCODER, "tag_names", "bad_neighbours")
_LEAD_INS = {"wording": "wording such as", "code_words": "code with", "tag_names": "tagged"}
_AS_A_WHOLE = "its wording as a whole is like that of questions that fared {}"
_SIGNS = {"raises": 1, "lowers": -1}
_NAMED_TAGS = {"worst_tag_ratio": "worst_tag", "best_tag_ratio": "best_tag"}

Reason = dict[str, Any]


@dataclass(frozen=True)
class Explained:
    """Questions with what each feature and each topic adds to the log odds of their risk.

    `scored_by` holds each question's column of the weights, and `problems` its likely problem.
    """

    questions: pa.Table
    terms: sparse.csr_array
    by_feature: dict[str, Floats]
    by_topic: dict[str, Floats]
    scored_by: Integers
    problems: list[str | None]


def explain(model: RiskModel, features: list[Feature], batch: Explained) -> pa.Array:
    """For each question, the strongest of its topics of which something true can be said."""
    writer = _Writer(model, features, batch)
    reasons = [writer.reasons(row) for row in range(len(batch.questions))]
    tries = [(row, edit) for row, edit, _ in writer.untried]
    helps = lower_the_risk(model, batch.questions, batch.terms, tries)
    for (_, _, reason), is_helpful in zip(writer.untried, helps, strict=True):
        if not is_helpful:
            reason["advice"] = None
    return pa.array(reasons, pa.list_(REASON))


class _Choice(NamedTuple):
    """A statement, with its feature's values and its strength for each question.

    The strength is above zero where the statement holds, and it, its feature and its topic all move
    the risk the same way.
    """

    feature: str
    statement: Statement
    values: Floats
    strengths: Floats


class _Writer:
    def __init__(self, model: RiskModel, features: list[Feature], batch: Explained) -> None:
        self._model, self._batch = model, batch
        self._titles, self._prose = (batch.questions[n].to_pylist() for n in ("title", "prose"))
        self._choices: dict[str, list[_Choice]] = {topic: [] for topic in _LEAD_INS}
        if ENCODER in batch.by_topic:
            self._choices[ENCODER] = []
        for feature in features:
            if feature.statements and feature.name in model.curves:
                self._choices.setdefault(feature.topic, []).extend(self._choices_of(feature))
        self._topics = list(self._choices)
        self._strengths = {
            topic: np.column_stack([each.strengths for each in choices])
            for topic, choices in self._choices.items()
            if choices
        }
        effects = {topic: self._tellable_effects(topic) for topic in self._topics}
        self._effects = np.column_stack(list(effects.values()))
        self._largest_first = np.argsort(-np.abs(self._effects), kind="stable")
        self._words = {
            topic: TellingWords(
                model, topic, batch.questions, batch.terms, batch.scored_by, np.sign(effects[topic])
            )
            for topic in _LEAD_INS
        }
        self._is_above_typical = sum(batch.by_topic.values()) > batch.by_topic[INTERCEPT]
        # The reasons whose mechanical advice has yet to be tried, with their rows.
        self.untried: list[tuple[int, Edit, Reason]] = []

    def reasons(self, row: int) -> list[Reason]:
        situation = Situation(self._titles[row], self._prose[row], self._batch.problems[row])
        reasons = list(self._strongest(row, situation))
        raising = {reason["topic"]: reason for reason in reasons if reason["effect"] > 0}
        topic = next((topic for topic in _SUBJECT_TOPICS if topic in raising), None)
        # Only the author of a question that is riskier than a typical one is asked to rethink it.
        if topic and self._is_above_typical[row]:
            raising[topic]["advice"] = situation.overall_advice
        return reasons

    def _choices_of(self, feature: Feature) -> Iterator[_Choice]:
        values = feature_values(self._batch.questions, feature.name)
        signs = np.sign(self._batch.by_topic[feature.topic])
        strengths = self._batch.by_feature[feature.name] * signs
        for statement in feature.statements:
            holds = statement.holds(values, self._model.curves[feature.name].quartiles)
            if statement.direction:
                holds &= signs == _SIGNS[statement.direction]
            yield _Choice(feature.name, statement, values, strengths * holds)

    def _tellable_effects(self, topic: str) -> Floats:
        """The topic's effects, with zero wherever there is nothing to say of it."""
        effects = self._batch.by_topic[topic]
        if topic == "code_words":
            return effects * (effects >= _LEAST_CODE_EFFECT)
        if topic in (*_LEAD_INS, ENCODER):
            return effects
        return effects * (self._strengths[topic].max(axis=1) > 0)

    def _strongest(self, row: int, situation: Situation) -> Iterator[Reason]:
        effects, given = self._effects[row].tolist(), 0
        for column in self._largest_first[row].tolist():
            topic, effect = self._topics[column], effects[column]
            if given == _MOST_REASONS or abs(effect) <= (_LEAST_EFFECT if given else 1e-4):
                return
            reason = {"topic": topic, "effect": round(effect, 4), "advice": None, "phrases": []}
            if self._state(row, situation, reason) or self._quote(row, reason):
                given += 1
                yield reason

    def _state(self, row: int, situation: Situation, reason: Reason) -> bool:
        """Word the reason by the strongest of its topic's statements that holds, if one does."""
        choices = self._choices[reason["topic"]]
        strengths = self._strengths[reason["topic"]][row].tolist() if choices else []
        for _, place in sorted((-each, place) for place, each in enumerate(strengths) if each > 0):
            name, statement, values, _ = choices[place]
            edit = EDITS.get(statement.premise or "")
            if edit and not edit.apply(getattr(situation, edit.column))[1]:
                continue
            if statement.premise == "fault" and not situation.is_answerable:
                continue
            tag = self._value(_NAMED_TAGS[name], row) if name in _NAMED_TAGS else None
            median = float(self._model.curves[name].quartiles[1])
            reason["reason"] = statement.describe(float(values[row]), median, tag)
            if name == "bad_neighbours" and not self._agree_with_the_list(row, reason):
                continue
            if edit or not statement.premise or situation.meets(statement.premise):
                reason["advice"] = statement.advice
            if edit:
                self.untried.append((row, edit, reason))
            return True
        return False

    def _agree_with_the_list(self, row: int, reason: Reason) -> bool:
        """The model counts what had happened at the asking, and the list shows all that has since.

        Where the two differ, a number would contradict the list beside it.
        """
        counted, listed = (self._value(n, row) for n in ("bad_neighbours", "listed_bad_neighbours"))
        if counted != listed:
            reason["reason"] = "some similar earlier questions had already fared badly"
        return counted == listed or min(counted, listed) > 1

    def _quote(self, row: int, reason: Reason) -> bool:
        """Word a reason about terms, or the encoder's, by the question's own words."""
        topic, effect = reason["topic"], reason["effect"]
        if topic == ENCODER:
            sentence, push = (self._value(n, row) for n in ("encoder_sentence", "encoder_push"))
            reason["reason"], reason["phrases"] = encoder_reason(effect, sentence, push)
            return True
        if topic not in _LEAD_INS:
            return False
        phrases = self._words[topic].of(row)
        if phrases:
            reason["reason"] = f"{_LEAD_INS[topic]} " + ", ".join(f'"{p}"' for p in phrases)
        elif topic == "wording":
            reason["reason"] = _AS_A_WHOLE.format("badly" if effect > 0 else "well")
        else:
            return False
        reason["phrases"] = [] if topic == "tag_names" else phrases
        return True

    def _value(self, column: str, row: int) -> Any:
        return self._batch.questions[column][row].as_py()
