"""The columns of the regression: their values, their priors, and the model that weights make."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from askgrade.arrays import Flags, Floats
from askgrade.parallel import map_shards, shards_of
from askgrade.risk.curves import SplineBasis, choose_basis, feature_values, linear_basis
from askgrade.risk.features import TIME_FAMILY, WORDS_FAMILY, Feature
from askgrade.risk.model import INTERCEPT, RiskModel
from askgrade.risk.recipe import RECIPE
from askgrade.risk.words import BATCH_ROWS, Vocabulary, choose_vocabulary, count_fields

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
_COUNTED_AT_ONCE = 16_384


class Design:
    """The columns are the terms, then each numeric feature's spline basis, then the intercept."""

    def __init__(
        self, vocabulary: Vocabulary, sample: sparse.csr_array, bases: dict[Feature, SplineBasis]
    ) -> None:
        """`sample` is the term matrix of some recent questions."""
        self._vocabulary, self._bases = vocabulary, bases
        self.terms = slice(len(vocabulary.table))
        self._emphasis = self._field_emphasis(sample)

    @classmethod
    def learn(cls, train: pa.Table, features: list[Feature]) -> tuple[Design, sparse.csr_array]:
        """The design of training questions, which are in order of asking, and their matrix."""
        older = max(0, len(train) - _VOCABULARY_QUESTIONS)
        vocabulary, terms = _learn_terms(train[older:].select(RECIPE.sources))
        examples = int(np.bincount(train["is_bad"], minlength=2).min())
        bases = {feature: _basis(train, feature, examples) for feature in features}
        # A shard is more than half full, so the last two hold a whole batch.
        sample = sparse.vstack(terms[-2:], format="csr")[-BATCH_ROWS:]
        design = cls(vocabulary, sample, {f: basis for f, basis in bases.items() if basis})
        ends = older + np.cumsum([0, *(part.shape[0] for part in terms)])
        # Each term matrix is let go once it is in its rows.
        newest = (design._rows(train[start:end], terms.pop(0)) for start, end in pairwise(ends))
        return design, _stacked(chain(design._batches(train[:older]), newest))

    def matrix(self, questions: pa.Table) -> sparse.csr_array:
        return _stacked(self._batches(questions))

    def priors(self, ratios: Floats, without: Collection[str]) -> Floats:
        """Each column's prior, given its log-count ratio, in a fit without these families."""
        # A term that is more common in one outcome than in the other is penalised less.
        terms = _TERM_PRIOR * self._emphasis * (0.5 + np.abs(ratios[self.terms]))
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

    def _batches(self, questions: pa.Table) -> Iterator[sparse.csr_array]:
        return map_shards(self._rows, shards_of(questions, BATCH_ROWS))

    def _rows(self, questions: pa.Table, terms: sparse.csr_array | None = None) -> sparse.csr_array:
        terms = self._vocabulary.term_matrix(questions) if terms is None else terms
        splines = [basis.of(feature_values(questions, f.name)) for f, basis in self._bases.items()]
        numeric = np.hstack([*splines, np.ones((len(questions), 1))], dtype=np.float32)
        return sparse.hstack([terms, sparse.csr_array(numeric)], format="csr")

    def _field_emphasis(self, sample: sparse.csr_array) -> Floats:
        """For each term, its field's emphasis divided by the mean norm of that field's values."""
        emphasis = np.zeros(sample.shape[1])
        for name, columns in self._vocabulary.columns.items():
            norms = np.sqrt(sample[:, columns].power(2).sum(axis=1))
            if norms.any():
                emphasis[columns] = RECIPE.fields[name].emphasis / norms[norms > 0].mean()
        return emphasis


def _learn_terms(texts: pa.Table) -> tuple[Vocabulary, list[sparse.csr_array]]:
    """A vocabulary, and the term matrix of each shard. The texts are counted once for both."""
    counts = list(map_shards(partial(count_fields, RECIPE), shards_of(texts, BATCH_ROWS)))
    vocabulary = choose_vocabulary(RECIPE, counts)
    return vocabulary, list(map_shards(vocabulary.weigh, counts))


def _stacked(batches: Iterable[sparse.csr_array]) -> sparse.csr_array:
    """As `sparse.vstack`, which would hold a matrix of half a gigabyte twice."""
    parts = list(batches)
    starts = np.concatenate([[0], *(np.diff(part.indptr) for part in parts)]).cumsum()
    data, indices = np.empty(starts[-1], np.float32), np.empty(starts[-1], np.int32)
    shape, end = (len(starts) - 1, parts[0].shape[1]), starts[-1]
    while parts:
        part = parts.pop()
        data[end - part.nnz : end], indices[end - part.nnz : end] = part.data, part.indices
        end -= part.nnz
        pa.default_memory_pool().release_unused()
    return sparse.csr_array((data, indices, starts.astype(np.int32)), shape)


def _basis(train: pa.Table, feature: Feature, examples: int) -> SplineBasis | None:
    values = feature_values(train, feature.name)
    # A site's rate of bad questions can move past all that it has been, and the risk must follow.
    if feature.family == TIME_FAMILY:
        return linear_basis(values, _TIME_REACH)
    return choose_basis(values, examples)


def log_count_ratios(matrix: sparse.csr_array, outcomes: list[Flags], rows: Flags) -> Floats:
    """The smoothed log of a column's share of the rows with an outcome over its share of the rest.

    There is a row for each of the outcomes. Only the marked rows count.
    """
    marks = np.array([*(each & rows for each in outcomes), rows], np.float32)
    counts = np.zeros((len(marks), matrix.shape[1]), np.float32)
    # A slice at a time, so that the matrix is not in memory twice.
    for start in range(rows.argmax(), np.flatnonzero(rows)[-1] + 1, _COUNTED_AT_ONCE):
        present = matrix[start : start + _COUNTED_AT_ONCE]
        present.data = np.ones_like(present.data)
        counts += marks[:, start : start + _COUNTED_AT_ONCE] @ present
    sizes = marks.sum(axis=1, keepdims=True)

    def smoothed(holders: Floats, size: NDArray[np.float32]) -> Floats:
        return holders / ((size + 1) / (rows.sum() + 2)) + _RATIO_SMOOTHING

    bad = smoothed(counts[:-1], sizes[:-1])
    good = smoothed(counts[-1] - counts[:-1], sizes[-1] - sizes[:-1])
    return np.log(bad / good)
