"""The columns of the regression: their values, their priors, and the model that weights make."""

from collections.abc import Collection, Iterator
from functools import partial

import numpy as np
import pyarrow as pa
from scipy import sparse

from askgrade.arrays import Flags, Floats
from askgrade.parallel import map_shards
from askgrade.risk.curves import SplineBasis, choose_basis, feature_values, linear_basis
from askgrade.risk.features import TIME_FAMILY, WORDS_FAMILY, Feature
from askgrade.risk.model import INTERCEPT, RiskModel
from askgrade.risk.recipe import RECIPE
from askgrade.risk.words import choose_vocabulary, document_frequencies

BATCH_ROWS = 2048
# The vocabulary comes from this many of the newest training questions, which bounds the model.
_VOCABULARY_QUESTIONS = 30_000
# A prior is a standard deviation in log odds. A curve's is of its whole rise, however many pieces
# it has. These and the smoothing were chosen on time splits inside `train`.
_TERM_PRIOR = 0.58
_CURVE_PRIOR = 0.36
_TIME_PRIOR = 1.0
_INTERCEPT_PRIOR = 2.0
_RATIO_SMOOTHING = 30
# In the logarithm of the rate.
_TIME_REACH = 2.0


class Design:
    """The columns are the terms, then each numeric feature's spline basis, then the intercept."""

    def __init__(self, train: pa.Table, features: list[Feature]) -> None:
        """Choose the terms and the knots from training questions, which are in order of asking."""
        newest = train[-_VOCABULARY_QUESTIONS:].select(RECIPE.sources)
        frequencies = map_shards(partial(document_frequencies, RECIPE), _batches(newest))
        self._vocabulary = choose_vocabulary(RECIPE, frequencies, len(newest))
        self.terms = slice(len(self._vocabulary.table))
        self._emphasis = self._field_emphasis(self._vocabulary.term_matrix(train[-BATCH_ROWS:]))
        examples = np.bincount(train["is_bad"], minlength=2).min()
        bases = {feature: _basis(train, feature, examples) for feature in features}
        self._bases = {feature: basis for feature, basis in bases.items() if basis}

    def matrix(self, questions: pa.Table) -> sparse.csr_array:
        matrix = sparse.vstack(list(map_shards(self._rows, _batches(questions))), format="csr")
        # The C library would otherwise keep the batches' memory, which is as large as the matrix.
        pa.default_memory_pool().release_unused()
        return matrix

    def priors(
        self, matrix: sparse.csr_array, is_bad: Flags, rows: Flags, without: Collection[str]
    ) -> Floats:
        """Each column's prior in a fit on the marked rows that leaves these families out."""
        # A term that is more common in one outcome than in the other is penalised less.
        ratios = _log_count_ratios(matrix, is_bad, rows)[self.terms]
        terms = _TERM_PRIOR * self._emphasis * (0.5 + np.abs(ratios))
        pieces = [
            (_TIME_PRIOR if feature.family == TIME_FAMILY else _CURVE_PRIOR)
            / np.sqrt(len(basis.means))
            * (feature.family not in without)
            for feature, basis in self._bases.items()
            for _ in basis.means
        ]
        return np.r_[terms * (WORDS_FAMILY not in without), pieces, _INTERCEPT_PRIOR]

    def plain_priors(self) -> Floats:
        """The priors of a plain logistic regression on tf-idf, which has one penalty for all."""
        pieces = sum(len(basis.means) for basis in self._bases.values())
        return np.r_[self._emphasis, np.zeros(pieces), _INTERCEPT_PRIOR]

    def model(self, weights: Floats, column_means: Floats, problems: list[str]) -> RiskModel:
        """Turn weights, with a column for each model, into parts whose mean effect is zero."""
        term_effects = (column_means[:, None] * weights)[self.terms]
        constants = {INTERCEPT: weights[-1] + term_effects.sum(axis=0)}
        for topic, mask in self._vocabulary.in_topic.items():
            constants[topic] = -term_effects[mask].sum(axis=0)
        curves, remaining = {}, weights[self.terms.stop :]
        for feature, basis in self._bases.items():
            rises, remaining = np.split(remaining, [len(basis.means)])
            curves[feature.name] = basis.curve(rises)
            constants[INTERCEPT] += basis.means @ rises
        return RiskModel(self._vocabulary, weights[self.terms], curves, constants, problems)

    def _rows(self, questions: pa.Table) -> sparse.csr_array:
        splines = [basis.of(feature_values(questions, f.name)) for f, basis in self._bases.items()]
        numeric = np.hstack([*splines, np.ones((len(questions), 1))], dtype=np.float32)
        return sparse.hstack([self._vocabulary.term_matrix(questions), sparse.csr_array(numeric)])

    def _field_emphasis(self, sample: sparse.csr_array) -> Floats:
        """For each term, its field's emphasis divided by the mean norm of that field's values."""
        emphasis = np.zeros(sample.shape[1])
        for name, columns in self._vocabulary.columns.items():
            norms = np.sqrt(sample[:, columns].power(2).sum(axis=1))
            if norms.any():
                emphasis[columns] = RECIPE.fields[name].emphasis / norms[norms > 0].mean()
        return emphasis


def _basis(train: pa.Table, feature: Feature, examples: int) -> SplineBasis | None:
    values = feature_values(train, feature.name)
    # A site's rate of bad questions can move past all that it has been, and the risk must follow.
    if feature.family == TIME_FAMILY:
        return linear_basis(values, _TIME_REACH)
    return choose_basis(values, examples)


def _log_count_ratios(matrix: sparse.csr_array, is_bad: Flags, rows: Flags) -> Floats:
    """For each column, the smoothed log of its share of the bad rows over its share of the good."""
    present = (np.ones_like(matrix.data), matrix.indices, matrix.indptr)
    outcomes = np.array([is_bad & rows, ~is_bad & rows], np.float32)
    rates = (outcomes.sum(axis=1, keepdims=True) + 1) / (rows.sum() + 2)
    bad, good = outcomes @ sparse.csr_array(present, matrix.shape) / rates + _RATIO_SMOOTHING
    return np.log(bad / good)


def _batches(questions: pa.Table) -> Iterator[pa.Table]:
    # These are copies, because a slice would be sent to a worker with the whole of its table.
    for start in range(0, len(questions), BATCH_ROWS):
        batch = questions[start : start + BATCH_ROWS]
        yield batch.take(np.arange(len(batch)))
