"""The matrices of a set of questions, from which any number of models can be fitted."""

from collections.abc import Collection, Iterator
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from askgrade.parallel import map_shards
from askgrade.risk.curves import Floats, choose_ramps, feature_values
from askgrade.risk.features import Feature
from askgrade.risk.model import INTERCEPT, RiskModel
from askgrade.risk.regression import fit_logistic
from askgrade.risk.words import (
    FIELDS,
    TOPICS,
    choose_vocabulary,
    count_questions_by_term,
    term_matrix,
)

WORDS = "words"
_SHARD_ROWS = 2048
# The vocabulary comes from this many of the newest training questions, which bounds the model.
_VOCABULARY_QUESTIONS = 30_000
_TERM_PRIOR = 0.58
# Of a curve's whole rise, however many pieces it has.
_CURVE_PRIOR = 0.36
_LEANING_SMOOTHING = 30


class Design:
    """Questions in order of asking. Only the first `known` are learnt from."""

    def __init__(self, questions: pa.Table, known: int, features: list[Feature]) -> None:
        self.questions = questions
        self.is_bad = np.zeros(len(questions))
        self.is_bad[:known] = questions["is_bad"][:known].to_numpy()

        newest = questions[max(0, known - _VOCABULARY_QUESTIONS) : known]
        counted = pa.concat_tables(map_shards(count_questions_by_term, _shards(newest)))
        self.vocabulary = choose_vocabulary(counted, len(newest))
        to_matrix = partial(term_matrix, vocabulary=self.vocabulary)
        self.terms = sparse.vstack([*map_shards(to_matrix, _shards(questions))], format="csr")
        self._emphasis = self._field_emphasis(slice(known - min(known, _SHARD_ROWS), known))

        examples = int(min(self.is_bad.sum(), known - self.is_bad.sum()))
        self._ramps, blocks = {}, [np.zeros((len(questions), 0), np.float32)]
        for feature in features:
            values = feature_values(questions, feature.name)
            if ramps := choose_ramps(values[:known], examples):
                self._ramps[feature] = ramps
                blocks.append(ramps.of(values).astype(np.float32))
        self.counts = np.hstack(blocks)

    def fit(
        self, rows: NDArray[np.bool_], without: Collection[str]
    ) -> tuple[Floats, Floats, float]:
        """Fit on these rows, leaving out these families of features."""
        term_priors = _TERM_PRIOR * self._emphasis * (0.5 + self._leanings(rows))
        count_priors = [
            _CURVE_PRIOR / np.sqrt(len(ramps.means)) * (feature.family not in without)
            for feature, ramps in self._ramps.items()
            for _ in ramps.means
        ]
        return fit_logistic(
            self.terms,
            self.counts,
            self.is_bad,
            rows,
            term_priors * (WORDS not in without),
            np.array(count_priors),
        )

    def log_odds(self, fit: tuple[Floats, Floats, float]) -> Floats:
        of_terms, of_counts, intercept = fit
        of_words = self.terms @ of_terms.astype(np.float32)
        return (of_words + self.counts @ of_counts.astype(np.float32)).astype(float) + intercept

    def model(self, rows: NDArray[np.bool_], *fits: tuple[Floats, Floats, float]) -> RiskModel:
        """Set fits on the same rows side by side, as curves and weights that can be read."""
        of_terms, of_counts, intercepts = (np.array(part).T for part in zip(*fits, strict=True))
        typical = (rows.astype(np.float32) @ self.terms)[:, None] * of_terms / rows.sum()
        means = {topic: typical[self.vocabulary.in_topic(topic)].sum(axis=0) for topic in TOPICS}
        constants = {INTERCEPT: intercepts + sum(means.values())}
        constants |= {topic: -mean for topic, mean in means.items()}
        ends = np.cumsum([len(ramps.means) for ramps in self._ramps.values()])
        curves = {
            feature.name: ramps.curve(of_counts[end - len(ramps.means) : end])
            for (feature, ramps), end in zip(self._ramps.items(), ends, strict=True)
        }
        return RiskModel(self.vocabulary, of_terms, curves, constants)

    def _field_emphasis(self, rows: slice) -> Floats:
        """For each term, its field's emphasis over the length of that field's typical vector."""
        emphasis, sample = np.zeros(self.terms.shape[1]), self.terms[rows]
        for name, columns in self.vocabulary.columns.items():
            lengths = np.sqrt(sample[:, columns].power(2).sum(axis=1))
            if lengths.any():
                emphasis[columns] = FIELDS[name].emphasis / lengths[lengths > 0].mean()
        return emphasis

    def _leanings(self, rows: NDArray[np.bool_]) -> Floats:
        """How far each term alone leans to one outcome. Such terms are freer to take weight."""
        rate = (self.is_bad[rows].sum() + 1) / (rows.sum() + 2)
        outcomes = np.column_stack([self.is_bad, 1 - self.is_bad]) * rows[:, None]
        counts = np.zeros((self.terms.shape[1], 2))
        for start in range(0, len(rows), 8 * _SHARD_ROWS):
            shard = slice(start, start + 8 * _SHARD_ROWS)
            counts += self.terms[shard].sign().T @ outcomes[shard].astype(np.float32)
        shares = counts / [rate, 1 - rate] + _LEANING_SMOOTHING
        return np.abs(np.log(shares[:, 0] / shares[:, 1]))


def _shards(questions: pa.Table) -> Iterator[pa.Table]:
    text = questions.select(["title", "prose", "code", "tags"])
    for start in range(0, len(text), _SHARD_ROWS):
        yield text[start : start + _SHARD_ROWS]
