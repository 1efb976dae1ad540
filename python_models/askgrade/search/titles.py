"""Titles as tf-idf vectors of length one, so that a product of two is their cosine."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from askgrade.arrays import Integers
from askgrade.search.analysis import title_keys
from askgrade.search.forward import places_of
from askgrade.search.index import SearchIndex
from askgrade.search.rankings import Numbers, idf


def stored_titles(index: SearchIndex, positions: Integers) -> sparse.csr_array:
    """A row for each of these questions, and a column for each of `index.title_terms`."""
    entries, owners = index.title.entries(positions)
    return _vectors(index, index.title.keys[entries], owners, len(positions))


def written_titles(index: SearchIndex, titles: Sequence[str | None]) -> sparse.csr_array:
    """The same for any titles."""
    owners, keys = title_keys(titles)
    return _vectors(index, keys, owners, len(titles))


def _vectors(index: SearchIndex, keys: Numbers, owners: Integers, count: int) -> sparse.csr_array:
    terms = index.title_terms
    columns = places_of(keys, terms.keys)
    is_known = columns < len(terms.keys)
    # An unknown term matches nothing, but it weighs as it will once this title is indexed.
    weights = idf(terms.holders_of(keys).clip(min=1), len(index))
    weights = weights / np.sqrt(np.bincount(owners, weights**2))[owners]
    starts = owners[is_known].searchsorted(np.arange(count + 1)).astype(np.int32)
    rows = weights[is_known].astype(np.float32), columns[is_known].astype(np.int32), starts
    return sparse.csr_array(rows, (count, len(terms.keys)))
