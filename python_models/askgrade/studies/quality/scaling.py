"""Puts a metric's values on a common scale, learnt from those of reference questions."""

import numpy as np

from askgrade.arrays import Floats


def usual_value(reference: Floats) -> float:
    """What a missing value is read as: the median, or zero if the metric is never known."""
    known = reference[~np.isnan(reference)]
    return float(np.median(known)) if len(known) else 0


def min_max(values: Floats, reference: Floats) -> Floats:
    """Scale to [0, 1]. A constant metric is 0."""
    return np.clip((values - reference.min()) / (np.ptp(reference) or np.inf), 0, 1)


def centred_ranks(values: Floats, reference: Floats) -> Floats:
    """Scale to [-1, 1]: the share of the reference below a value, less the share above it."""
    ordered = np.sort(reference)
    # Searching for the values in their order, and for each once, is several times as fast.
    distinct, places = np.unique(values, return_inverse=True)
    below = np.searchsorted(ordered, distinct, side="left")
    above = len(ordered) - np.searchsorted(ordered, distinct, side="right")
    return ((below - above) / len(ordered))[places]
