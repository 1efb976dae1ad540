"""Puts metrics on a common scale, learnt from reference questions."""

import numpy as np

from askgrade.samples import Floats


def fill_missing(features: Floats, reference: Floats) -> Floats:
    """Read a missing value as the reference's median, or as zero if the metric is never known."""
    known = (values[~np.isnan(values)] for values in reference.T)
    medians = [np.median(values) if len(values) else 0 for values in known]
    return np.where(np.isnan(features), medians, features)


def min_max(features: Floats, reference: Floats) -> Floats:
    """Scale to [0, 1]. A constant metric is 0."""
    low, span = reference.min(axis=0), np.ptp(reference, axis=0)
    return np.clip((features - low) / np.where(span > 0, span, np.inf), 0, 1)


def centred_ranks(features: Floats, reference: Floats) -> Floats:
    """Scale to [-1, 1]: the share of the reference below a value, less the share above it."""
    ranks = np.empty_like(features)
    for metric, ordered in enumerate(np.sort(reference, axis=0).T):
        below = np.searchsorted(ordered, features[:, metric], side="left")
        above = len(ordered) - np.searchsorted(ordered, features[:, metric], side="right")
        ranks[:, metric] = (below - above) / len(ordered)
    return ranks
