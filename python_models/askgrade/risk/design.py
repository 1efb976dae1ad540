"""Turns questions into matrices, from which any number of models can be fitted."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from askgrade.arrays import Floats
from askgrade.parallel import map_shards
from askgrade.risk.curves import choose_ramps, feature_values
from askgrade.risk.features import Feature
from askgrade.risk.model import INTERCEPT, RiskModel
from askgrade.risk.recipe import RECIPE
from askgrade.risk.regression import Fit, Shard, fit_logistic
from askgrade.risk.words import choose_vocabulary, document_frequencies

WORDS = "words"
_SHARD_ROWS = 2048
# The vocabulary comes from this many of the newest training questions, which bounds the model.
_VOCABULARY_QUESTIONS = 30_000
_TERM_PRIOR = 0.58
# Of a curve's whole rise, however many pieces it has.
_CURVE_PRIOR = 0.36
_LEANING_SMOOTHING = 30


@dataclass(frozen=True)
class Block:
    """Consecutive questions, their matrices, and what any fit on them needs of each term."""

    questions: pa.Table
    shards: list[Shard]
    term_totals: Floats
    # For each term, the bad and the good questions that hold it.
    term_outcomes: Floats

    @property
    def is_bad(self) -> Floats:
        return feature_values(self.questions, "is_bad")

    def parts(self) -> Iterator[tuple[pa.Table, sparse.csr_array]]:
        return zip(_slices(self.questions), (shard.terms for shard in self.shards), strict=True)


class Design:
    """The terms and the knots that the training questions give, which are in order of asking."""

    def __init__(self, train: pa.Table, features: list[Feature]) -> None:
        newest = train[-_VOCABULARY_QUESTIONS:]
        counted = map_shards(partial(document_frequencies, RECIPE), _texts(newest))
        self._vocabulary = choose_vocabulary(RECIPE, counted, len(newest))
        self._emphasis = self._field_emphasis(self._vocabulary.term_matrix(train[-_SHARD_ROWS:]))
        bad = int(feature_values(train, "is_bad").sum())
        self._ramps = {
            feature: ramps
            for feature in features
            if (
                ramps := choose_ramps(
                    feature_values(train, feature.name), min(bad, len(train) - bad)
                )
            )
        }

    def block(self, questions: pa.Table) -> Block:
        matrices = map_shards(self._vocabulary.term_matrix, _texts(questions))
        shards = [
            Shard(terms, self._counts(part), feature_values(part, "is_bad"))
            for part, terms in zip(_slices(questions), matrices, strict=True)
        ]
        totals = sum(shard.terms.sum(axis=0) for shard in shards)
        outcomes = sum(s.terms.sign().T @ np.column_stack([s.is_bad, 1 - s.is_bad]) for s in shards)
        return Block(questions, shards, np.asarray(totals), np.asarray(outcomes))

    def fit(self, blocks: Sequence[Block], without: Collection[str]) -> Fit:
        """Fit on these blocks, leaving out these families of features."""
        term_priors = _TERM_PRIOR * self._emphasis * (0.5 + _leanings(blocks))
        count_priors = [
            _CURVE_PRIOR / np.sqrt(len(ramps.means)) * (feature.family not in without)
            for feature, ramps in self._ramps.items()
            for _ in ramps.means
        ]
        shards = [shard for block in blocks for shard in block.shards]
        return fit_logistic(shards, term_priors * (WORDS not in without), np.array(count_priors))

    def model(self, blocks: Sequence[Block], fits: Sequence[Fit]) -> RiskModel:
        """Set fits on the same blocks side by side, as curves and weights that can be read."""
        of_terms, of_counts, intercepts = (
            np.array(part, float).T for part in zip(*fits, strict=True)
        )
        size = sum(len(block.questions) for block in blocks)
        typical = np.sum([block.term_totals for block in blocks], axis=0)[:, None] * of_terms / size
        means = {
            topic: typical[self._vocabulary.in_topic[topic]].sum(axis=0) for topic in RECIPE.topics
        }
        constants = {INTERCEPT: intercepts + sum(means.values())}
        constants |= {topic: -mean for topic, mean in means.items()}
        ends = np.cumsum([len(ramps.means) for ramps in self._ramps.values()])
        curves = {
            feature.name: ramps.curve(of_counts[end - len(ramps.means) : end])
            for (feature, ramps), end in zip(self._ramps.items(), ends, strict=True)
        }
        return RiskModel(self._vocabulary, of_terms, curves, constants)

    def _counts(self, questions: pa.Table) -> NDArray[np.float32]:
        columns = [r.of(feature_values(questions, f.name)) for f, r in self._ramps.items()]
        return np.hstack([np.empty((len(questions), 0)), *columns], dtype=np.float32)

    def _field_emphasis(self, sample: sparse.csr_array) -> Floats:
        """For each term, its field's emphasis over the length of that field's typical vector."""
        emphasis = np.zeros(sample.shape[1])
        for name, columns in self._vocabulary.columns.items():
            lengths = np.sqrt(sample[:, columns].power(2).sum(axis=1))
            if lengths.any():
                emphasis[columns] = RECIPE.fields[name].emphasis / lengths[lengths > 0].mean()
        return emphasis


def _leanings(blocks: Sequence[Block]) -> Floats:
    """How far each term alone leans to one outcome. Such terms are freer to take weight."""
    is_bad = np.concatenate([block.is_bad for block in blocks])
    rate = (is_bad.sum() + 1) / (len(is_bad) + 2)
    outcomes = np.sum([block.term_outcomes for block in blocks], axis=0)
    shares = outcomes / [rate, 1 - rate] + _LEANING_SMOOTHING
    return np.abs(np.log(shares[:, 0] / shares[:, 1]))


def _slices(questions: pa.Table) -> Iterator[pa.Table]:
    return (
        questions[start : start + _SHARD_ROWS] for start in range(0, len(questions), _SHARD_ROWS)
    )


def _texts(questions: pa.Table) -> Iterator[pa.Table]:
    # Copies, because a slice is sent to a worker with the whole of its table.
    for part in _slices(questions.select(RECIPE.sources)):
        yield part.take(np.arange(len(part)))
