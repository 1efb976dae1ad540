"""Multinomial Naive Bayes with add-one smoothing, on the vocabulary of the training rows."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from askgrade.arrays import Flags, Floats


def bad_log_odds(train: sparse.csr_array, is_bad: Flags, test: sparse.csr_array) -> Floats:
    """The log odds that each row of `test` is bad. Training needs both classes."""
    counts = train.T @ _classes(is_bad)
    is_known = counts.any(axis=1)
    ratios = _log_ratio(counts + 1) - _log_ratio(counts.sum(axis=0) + max(is_known.sum(), 1))
    return test @ np.where(is_known, ratios, 0) + _log_ratio(_classes(is_bad).sum(axis=0))


class CrossValidation:
    """Gives each row its `bad_log_odds` from the other folds, a block of terms at a time.

    Nothing is fitted fold by fold, since a fold's training counts are the totals less its own.
    """

    def __init__(self, is_bad: Flags, folds: NDArray[np.int64]) -> None:
        self._classes = _classes(is_bad)
        self._folds = folds.astype(np.int32)
        self._fold_count = int(folds.max()) + 1

    def evidence(self, counts: sparse.csr_array, copies: Floats) -> Floats:
        """What some terms say about each row when its fold is held out. It adds up over terms.

        A column of `counts` stands for `copies` terms that are alike. The result's columns are the
        log ratio of the smoothed counts, the count of known terms, and each class's smoothed total.
        """
        height, width = counts.shape
        # Each fold gets its own columns, so that one product counts, or scores, all the folds.
        columns = counts.indices + (self._folds * width).repeat(np.diff(counts.indptr))
        by_fold = sparse.csr_array(
            (counts.data, columns, counts.indptr), (height, self._fold_count * width)
        )
        good, bad = trained = np.stack(
            [
                _from_other_folds((rows @ by_fold).reshape(self._fold_count, width))
                for rows in self._classes.T
            ]
        )
        known = np.multiply(good + bad > 0, copies)
        totals = np.einsum("cft,t->fc", trained, copies) + known.sum(axis=1, keepdims=True)
        # In place, because these arrays are large and fresh memory is slow.
        trained += 1
        ratios = np.log(np.divide(bad, good, out=bad), out=bad)
        ratios *= copies
        return np.c_[by_fold @ ratios.ravel(), by_fold @ known.ravel(), totals[self._folds]]

    def log_odds(self, evidence: Floats) -> Floats:
        """The log odds, given the sum of the evidence of all the terms."""
        log_ratio, known_count, totals = evidence[:, 0], evidence[:, 1], evidence[:, 2:]
        class_sizes = np.zeros((self._fold_count, 2))
        np.add.at(class_sizes, self._folds, self._classes)
        prior = _log_ratio(_from_other_folds(class_sizes))[self._folds]
        # With no vocabulary at all the totals are zero, and so is the count that they meet.
        return prior + log_ratio - known_count * _log_ratio(totals.clip(min=1))


def _from_other_folds(by_fold: Floats) -> Floats:
    return np.subtract(by_fold.sum(axis=0), by_fold, out=by_fold)


def _classes(is_bad: Flags) -> Floats:
    return np.column_stack([~is_bad, is_bad]).astype(np.float64)


def _log_ratio(good_and_bad: Floats) -> Floats:
    return np.log(good_and_bad[..., 1] / good_and_bad[..., 0])
