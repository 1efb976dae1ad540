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


def cross_validated_log_odds(
    blocks: Iterable[sparse.csr_array], is_bad: Labels, folds: NDArray[np.int64]
) -> list[Floats]:
    """Each row's `bad_log_odds` from the other folds: on the first block of terms, the first two...

    Nothing is fitted fold by fold, since a fold's training counts are the totals less its own.
    """
    classes = _classes(is_bad)
    prior = _log_ratio(_outside_fold(classes, folds))
    log_odds, so_far = [], None
    for block in blocks:
        evidence = _evidence(block, classes, folds)
        so_far = evidence if so_far is None else Evidence(*map(np.add, so_far, evidence))
        # With no vocabulary at all the totals are zero, and so is the count that they meet.
        totals = _log_ratio(so_far.smoothed_totals.clip(min=1))
        log_odds.append(prior + so_far.log_ratio - so_far.known_count * totals)
    return log_odds


def _evidence(counts: sparse.csr_array, classes: Floats, folds: NDArray[np.int64]) -> Evidence:
    # A term of one fold only is unknown where that fold is tested. Most n-grams are such terms.
    sole_folds = _sole_folds(counts, folds)
    known = counts[:, np.flatnonzero(sole_folds == _SEVERAL)]
    known_totals = known.T @ classes
    log_ratio = np.zeros(len(folds))
    for fold in np.unique(folds):
        rows = np.flatnonzero(folds == fold)
        tested = known[rows]
        trained = (known_totals - tested.T @ classes[rows]).take(tested.indices, axis=0)
        tested.data *= _log_ratio(trained + 1)
        log_ratio[rows] = tested.sum(axis=1)

    own_terms = np.bincount(sole_folds[sole_folds >= 0], minlength=folds.max() + 1)
    vocabulary = known.shape[1] + own_terms.sum() - own_terms[folds]
    totals = _outside_fold(classes * counts.sum(axis=1)[:, None], folds)
    return Evidence(log_ratio, known.sum(axis=1), totals + vocabulary[:, None])


def _sole_folds(counts: sparse.csr_array, folds: NDArray[np.int64]) -> NDArray[np.int16]:
    """For each term, the one fold that holds it, or _NONE, or _SEVERAL."""
    entry_folds = folds.astype(np.int16).repeat(np.diff(counts.indptr))
    sole_folds = np.full(counts.shape[1], _NONE, np.int16)
    sole_folds[counts.indices] = entry_folds
    sole_folds[counts.indices[sole_folds[counts.indices] != entry_folds]] = _SEVERAL
    return sole_folds


def _outside_fold(values: Floats, folds: NDArray[np.int64]) -> Floats:
    """For each row, the sum of the rows of the other folds."""
    by_fold = np.zeros((folds.max() + 1, values.shape[1]))
    np.add.at(by_fold, folds, values)
    return (by_fold.sum(axis=0) - by_fold)[folds]


def _classes(is_bad: Labels) -> Floats:
    return np.column_stack([~is_bad, is_bad]).astype(np.float64)


def _log_ratio(good_and_bad: Floats) -> Floats:
    return np.log(good_and_bad[..., 1] / good_and_bad[..., 0])
