"""Multinomial Naive Bayes with add-one smoothing, on the vocabulary of the training rows."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Labels = NDArray[np.bool_]


def bad_log_odds(train: sparse.csr_array, is_bad: Labels, test: sparse.csr_array) -> Floats:
    """The log odds that each row of `test` is bad. Training needs both classes."""
    counts = train.T @ _classes(is_bad)
    is_known = counts.any(axis=1)
    ratios = _log_ratio(counts + 1) - _log_ratio(counts.sum(axis=0) + is_known.sum())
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
    members = np.eye(folds.max() + 1)[folds]
    prior = _log_ratio(classes.sum(axis=0) - members.T @ classes)[folds]
    log_odds, so_far = [], None
    for block in blocks:
        evidence = _evidence(block, classes, folds)
        so_far = evidence if so_far is None else Evidence(*map(np.add, so_far, evidence))
        # With no vocabulary at all the totals are zero, and so is the count that they meet.
        totals = _log_ratio(so_far.smoothed_totals.clip(min=1))
        log_odds.append(prior + so_far.log_ratio - so_far.known_count * totals)
    return log_odds


def _evidence(counts: sparse.csr_array, classes: Floats, folds: NDArray[np.int64]) -> Evidence:
    fold_rows = [np.flatnonzero(folds == fold) for fold in np.unique(folds)]
    parts = [counts[rows] for rows in fold_rows]
    folds_with_term = np.zeros(counts.shape[1], np.int16)
    for part in parts:
        folds_with_term[part.indices] += 1
    # A term of one fold is unknown where that fold is tested. Most n-grams are such terms.
    is_shared = folds_with_term > 1
    shared = np.flatnonzero(is_shared)
    shared_totals = (counts.T @ classes).take(shared, axis=0)
    row_totals = counts.sum(axis=1)

    evidence = Evidence(np.zeros(len(folds)), np.zeros(len(folds)), np.zeros(classes.shape))
    for rows, part in zip(fold_rows, parts, strict=True):
        known = part[:, shared]
        trained = (shared_totals - known.T @ classes[rows]).take(known.indices, axis=0)
        evidence.known_count[rows] = known.sum(axis=1)
        known.data *= _log_ratio(trained + 1)
        evidence.log_ratio[rows] = known.sum(axis=1)

        vocabulary = folds_with_term.copy()
        vocabulary[part.indices] -= 1
        others = np.delete(row_totals, rows) @ np.delete(classes, rows, axis=0)
        evidence.smoothed_totals[rows] = others + np.count_nonzero(vocabulary)
    return evidence


def _classes(is_bad: Labels) -> Floats:
    return np.column_stack([~is_bad, is_bad]).astype(np.float64)


def _log_ratio(good_and_bad: Floats) -> Floats:
    return np.log(good_and_bad[..., 1] / good_and_bad[..., 0])
