"""What a search finds, and the order that it is ranked in."""

import numpy as np

from askgrade.search.rankings import Numbers

NEIGHBOURS = 9
HIT = np.dtype(
    [("query", "i8"), ("rank", "i4"), ("similar_question_id", "i8"), ("similarity", "f8")]
)


def best_hits(hits: Numbers) -> Numbers:
    """Keep and rank the nine best hits of each query. Ties go to the lower id."""
    order = np.lexsort((hits["similar_question_id"], -hits["similarity"], hits["query"]))
    places = places_in_runs(hits["query"][order])
    best = hits.take(order[places < NEIGHBOURS])
    best["rank"] = places[places < NEIGHBOURS] + 1
    return best


def places_in_runs(groups: Numbers) -> Numbers:
    """Each element's place within its run of a sorted array, from 0."""
    return np.arange(len(groups)) - groups.searchsorted(groups)


def smallest(values: Numbers, count: int) -> Numbers:
    """The places of the smallest few values, smallest first. Ties go to the lower place."""
    limit = np.partition(values, count)[count] if len(values) > count else np.inf
    places = np.flatnonzero(values <= limit)
    return places[np.argsort(values[places], kind="stable")[:count]]
