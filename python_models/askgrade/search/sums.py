"""Adds up the postings of many queries at once, and finds each query's highest sums."""

import numpy as np
from scipy import sparse

from askgrade.arrays import Integers
from askgrade.search.rankings import Numbers

# This many sums are held at once, which is few enough to stay in the processor's cache.
SUMS_AT_ONCE = 2**20
# A query's sums are split into groups of this size, and only those with high maxima are searched.
GROUP_SIZE = 32
SUM = np.dtype([("query", "i8"), ("place", "i8"), ("sum", "f4")])


def no_leaders(queries: int, depth: int) -> Numbers:
    """The `leaders` of a search that has found nothing yet. Only a positive sum reaches them."""
    return np.full((queries, depth), np.finfo(np.float32).tiny)


def highest_sums(
    queries: sparse.csr_array, ends: Integers, postings: sparse.csr_array, leaders: Numbers
) -> Numbers:
    """A few sums for each query, among which are its highest at the places below its end.

    A row of `queries` marks rows of `postings`, which has a column for each place. `ends` ascends.
    `leaders` has a row for each query, of sums that different places have reached, lowest first.
    Lower sums are passed over. It is updated, so that it can be carried on to further postings.
    """
    places = postings.shape[1]
    groups = -(-places // GROUP_SIZE)
    width = groups * GROUP_SIZE
    at_once = max(1, min(SUMS_AT_ONCE // width, len(ends)))
    space, found = np.empty((at_once, width), np.float32), [np.empty(0, SUM)]
    for first in range(ends.searchsorted(1), len(ends), at_once):
        batch = slice(first, first + at_once)
        bounds = queries.indptr[first : first + at_once + 1]
        lists = postings[queries.indices[bounds[0] : bounds[-1]]]
        # Each query's posting lists become one row, and toarray adds up the repeated columns.
        # That is a matrix product, at a third of the cost.
        rows = (lists.data, lists.indices, lists.indptr[bounds - bounds[0]])
        sums = space[: len(bounds) - 1]
        sparse.csr_array(rows, sums.shape).toarray(out=sums)
        for row, end in zip(sums, ends[batch][ends[batch] < places], strict=False):
            row[end:] = 0

        grouped = sums.reshape(len(sums), GROUP_SIZE, groups)
        maxima = grouped.max(axis=1)
        leaders[batch] = np.partition(np.hstack([leaders[batch], maxima]), groups)[:, groups:]
        floors = leaders[batch, :1]
        row, group = np.divmod(np.flatnonzero(maxima >= floors), groups)
        members = grouped[row, :, group]
        high, member = np.divmod(np.flatnonzero(members >= floors[row]), GROUP_SIZE)
        found.append(np.empty(len(high), SUM))
        found[-1]["query"], found[-1]["place"] = first + row[high], member * groups + group[high]
        found[-1]["sum"] = members[high, member]
    return np.concatenate(found)
