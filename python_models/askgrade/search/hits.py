"""What a search finds, and the order that it is ranked in."""

import numpy as np

from askgrade.arrays import places_in_runs
from askgrade.search.rankings import Numbers

NEIGHBOURS = 9
HIT = np.dtype(
    [("query", "i8"), ("rank", "i4"), ("similar_question_id", "i8"), ("similarity", "f8")]
)


def best_hits(query: Numbers, question_id: Numbers, similarity: Numbers) -> Numbers:
    """Keep and rank the nine best of each query's questions. Ties go to the lower id."""
    order = np.lexsort((question_id, -similarity, query))
    places = places_in_runs(query[order])
    kept = order[places < NEIGHBOURS]
    best = np.empty(len(kept), HIT)
    best["query"], best["rank"] = query[kept], places[places < NEIGHBOURS] + 1
    best["similar_question_id"], best["similarity"] = question_id[kept], similarity[kept]
    return best


def merge_hits(best: Numbers, more: Numbers) -> Numbers:
    """Add hits to the best so far. Only the queries that have more are ranked again."""
    is_open = np.isin(best["query"], more["query"])
    hits = np.concatenate([best[is_open], more])
    merged = best_hits(hits["query"], hits["similar_question_id"], hits["similarity"])
    return np.concatenate([best[~is_open], merged])


def smallest(values: Numbers, count: int) -> Numbers:
    """The places of the smallest few values, smallest first. Ties go to the lower place."""
    limit = np.partition(values, count)[count] if len(values) > count else np.inf
    places = np.flatnonzero(values <= limit)
    return places[np.argsort(values[places], kind="stable")[:count]]
