"""Cross-validates multinomial Naive Bayes with add-one smoothing, on the training vocabulary.

scikit-learn's MultinomialNB gives the same predictions, but needs 4,500 fits for the study. On real
questions they took 24 s a sample, where this takes 0.5 s, which would add 230 s to a build.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from askgrade.arrays import Flags, Floats


class CrossValidation:
    """Gives each row its log odds of being bad from the other folds, a batch of terms at a time.

    Nothing is fitted fold by fold, since a fold's training counts are the totals less its own.
    """

    def __init__(self, is_bad: Flags, folds: NDArray[np.int64]) -> None:
        self._classes = np.column_stack([~is_bad, is_bad]).astype(np.float64)
        self._folds = folds.astype(np.int32)
        self._fold_count = int(folds.max()) + 1

    def evidence(self, counts: sparse.csr_array, copies: Floats) -> Floats:
        """The sums over these terms that each row's log odds need, with its fold held out.

        A column of `counts` stands for `copies` terms with the same counts. The result's columns
        are the row's summed log-count ratios, its count of terms that occur in the training folds,
        and each class's smoothed total. The results of separate batches of terms can be added.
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
        # An empty vocabulary has totals of zero. `known_count` is then zero too, so any ratio does.
        return prior + log_ratio - known_count * _log_ratio(totals.clip(min=1))


def _from_other_folds(by_fold: Floats) -> Floats:
    return np.subtract(by_fold.sum(axis=0), by_fold, out=by_fold)


def _log_ratio(good_and_bad: Floats) -> Floats:
    return np.log(good_and_bad[..., 1] / good_and_bad[..., 0])
