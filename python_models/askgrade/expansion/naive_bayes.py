"""Multinomial Naive Bayes with add-one smoothing, on the vocabulary of the training rows."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Labels = NDArray[np.bool_]

_NONE, _SEVERAL = -1, -2


def bad_log_odds(train: sparse.csr_array, is_bad: Labels, test: sparse.csr_array) -> Floats:
    """The log odds that each row of `test` is bad. Training needs both classes."""
    counts = train.T @ _classes(is_bad)
    is_known = counts.any(axis=1)
    ratios = _log_ratio(counts + 1) - _log_ratio(counts.sum(axis=0) + max(is_known.sum(), 1))
    return test @ np.where(is_known, ratios, 0) + _log_ratio(_classes(is_bad).sum(axis=0))


class Evidence(NamedTuple):
    """What some terms say about each row when its fold is held out. It adds up over terms."""

    log_ratio: Floats
    known_count: Floats
    # For the good and the bad class: its count of terms in training, plus the vocabulary's size.
    smoothed_totals: Floats


class CrossValidation:
    """Gives each row its `bad_log_odds` from the other folds, a block of terms at a time.

    Nothing is fitted fold by fold, since a fold's training counts are the totals less its own.
    """

    def __init__(self, is_bad: Labels, folds: NDArray[np.int64]) -> None:
        self._classes = _classes(is_bad)
        self._folds = folds
        self._fold_rows = [np.flatnonzero(folds == fold) for fold in range(folds.max() + 1)]

    def evidence(self, counts: sparse.csr_array) -> Evidence:
        """The evidence of one block. A term must be in no other block."""
        # A term of one fold only is unknown where that fold is tested. Most n-grams are such terms.
        sole_folds = self._sole_folds(counts)
        known = counts[:, np.flatnonzero(sole_folds == _SEVERAL)]
        known_totals = known.T @ self._classes
        log_ratio = np.zeros(len(self._folds))
        for rows in self._fold_rows:
            tested = known[rows]
            trained = (known_totals - tested.T @ self._classes[rows]).take(tested.indices, axis=0)
            tested.data *= _log_ratio(trained + 1)
            log_ratio[rows] = tested.sum(axis=1)

        sole_terms = np.bincount(sole_folds[sole_folds >= 0], minlength=len(self._fold_rows))
        vocabulary = known.shape[1] + sole_terms.sum() - sole_terms[self._folds]
        totals = self._outside_fold(self._classes * counts.sum(axis=1)[:, None])
        return Evidence(log_ratio, known.sum(axis=1), totals + vocabulary[:, None])

    def log_odds(self, blocks: Iterable[Evidence]) -> Floats:
        """The log odds on the terms of all these blocks."""
        log_ratio, known_count, totals = (np.sum(part, 0) for part in zip(*blocks, strict=True))
        prior = _log_ratio(self._outside_fold(self._classes))
        # With no vocabulary at all the totals are zero, and so is the count that they meet.
        return prior + log_ratio - known_count * _log_ratio(totals.clip(min=1))

    def _sole_folds(self, counts: sparse.csr_array) -> NDArray[np.int16]:
        """For each term, the one fold that holds it, or _NONE, or _SEVERAL."""
        entry_folds = self._folds.astype(np.int16).repeat(np.diff(counts.indptr))
        terms = counts.indices.astype(np.intp)
        sole_folds = np.full(counts.shape[1], _NONE, np.int16)
        sole_folds[terms] = entry_folds
        sole_folds[terms.compress(sole_folds[terms] != entry_folds)] = _SEVERAL
        return sole_folds

    def _outside_fold(self, values: Floats) -> Floats:
        """For each row, the sum of the rows of the other folds."""
        by_fold = np.array([values[rows].sum(axis=0) for rows in self._fold_rows])
        return (by_fold.sum(axis=0) - by_fold)[self._folds]


def _classes(is_bad: Labels) -> Floats:
    return np.column_stack([~is_bad, is_bad]).astype(np.float64)


def _log_ratio(good_and_bad: Floats) -> Floats:
    return np.log(good_and_bad[..., 1] / good_and_bad[..., 0])
