"""Ranks a question's candidates by the chance that each is its original, if it has one."""

import numpy as np
import pyarrow as pa

from askgrade.arrays import Floats, places_in_runs
from askgrade.duplicates.candidates import Candidates, find_candidates
from askgrade.duplicates.links import Links
from askgrade.search.hits import NEIGHBOURS
from askgrade.search.index import SearchIndex

INTERCEPT = "intercept"
# The ranker of a site with too few duplicates to learn from, in log odds. These are rounded from a
# fit on Travel's training questions. That dump has no bodies, so the search score, which is the
# only evidence that reads them, is given more weight.
FIXED_WEIGHTS = {
    INTERCEPT: -1.5,
    "title_cosine": 2.5,
    "search_score": 1.5,
    "support": 1.0,
    "rival_support": -1.5,
    "mention_cosine": 3.0,
    "mentions": 0.3,
    "recent_mentions": 0.4,
    "duplicates": 0.1,
    "is_duplicate": -3.0,
    "age": -0.2,
}
# The same with an encoder. An embedding reads the body too, so these are as they were fitted.
FIXED_WEIGHTS_BY_MEANING = {
    INTERCEPT: -2.4,
    "title_cosine": -0.8,
    "search_score": 0.2,
    "support": 0.2,
    "rival_support": -0.5,
    "mention_cosine": 1.5,
    "mentions": 0.3,
    "recent_mentions": 0.4,
    "duplicates": 0.1,
    "is_duplicate": -2.6,
    "age": -0.15,
    "meaning_cosine": 4.5,
    "meaning_support": 0.8,
    "rival_meaning_support": -1.1,
}
# Enough titles to share the cost of reading the links, and few enough to bound their product.
QUESTIONS_AT_ONCE = 250
_ORIGINAL = pa.struct({"question_id": pa.int64(), "share": pa.float64()})
_OVERALL = ("closest_title", "best_support", "duplicate_votes", "duplicate_share", "best_share")
SCHEMA = pa.schema({"originals": pa.list_(_ORIGINAL)} | dict.fromkeys(_OVERALL, pa.float32()))


def log_odds(candidates: Candidates, weights: dict[str, float]) -> Floats:
    parts = [weights[name] * values for name, values in candidates.evidence.items()]
    return np.sum(parts, axis=0) + weights[INTERCEPT]


def rank_originals(
    index: SearchIndex,
    links: Links,
    weights: dict[str, float],
    questions: pa.Table,
    neighbours: pa.Table,
) -> pa.Table:
    """A row for each of `questions` (title, asked_at): its nine best originals, and its features.

    `neighbours` is what the searcher found for them.
    """
    tables = [
        _ranked(find_candidates(index, links, *batch), weights)
        for batch in batches(questions, neighbours)
    ]
    return pa.concat_tables(tables or [SCHEMA.empty_table()])


def batches(questions: pa.Table, neighbours: pa.Table) -> list[tuple[pa.Table, pa.Table]]:
    """Cut the questions and their neighbours, which are in order of `query`, into batches."""
    query, cut = neighbours["query"].to_numpy(), []
    for first in range(0, len(questions), QUESTIONS_AT_ONCE):
        rows = slice(*query.searchsorted([first, first + QUESTIONS_AT_ONCE]))
        found = neighbours[rows].drop_columns("query").append_column("query", [query[rows] - first])
        cut.append((questions[first : first + QUESTIONS_AT_ONCE], found))
    return cut


def _ranked(candidates: Candidates, weights: dict[str, float]) -> pa.Table:
    query, count = candidates.query, len(candidates.overall["best_support"])
    shares = 1 / (1 + np.exp(-log_odds(candidates, weights)))
    # Each candidate is judged alone, so several good ones can add up to more than certainty.
    shares /= np.bincount(query, shares).clip(min=1)[query]
    order = np.lexsort((candidates.question_id, -shares, query))
    best = order[places_in_runs(query[order]) < NEIGHBOURS]
    fields = [candidates.question_id[best], shares[best].round(4)]
    originals = pa.ListArray.from_arrays(
        query[best].searchsorted(np.arange(count + 1)).astype(np.int32),
        pa.StructArray.from_arrays(fields, fields=list(_ORIGINAL)),
    )
    best_share = np.zeros(count)
    np.maximum.at(best_share, query, shares)
    overall = candidates.overall | {"best_share": best_share}
    return pa.table([originals, *(overall[n].astype(np.float32) for n in _OVERALL)], schema=SCHEMA)
