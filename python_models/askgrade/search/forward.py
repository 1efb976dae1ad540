"""The forward side of the index: each question's terms, and how many questions hold each term."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class ForwardIndex:
    """A sparse row for each question: `sizes[r]` entries from `starts[r]` on, sorted by key."""

    starts: NDArray[np.int64]
    sizes: NDArray[np.int32]
    lengths: NDArray[np.int32]
    keys: NDArray[np.uint32]
    counts: NDArray[np.uint16]

    def entries(self, rows: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Where the entries of these rows lie, and which of `rows` each belongs to."""
        return spans(self.starts[rows], self.sizes[rows])

    def count(self, rows: NDArray[np.int64], keys: NDArray[np.uint32]) -> NDArray[np.uint16]:
        """How often each key occurs in its row, by binary search. No row may be empty."""
        places, remaining = self.starts[rows], self.sizes[rows]
        for _ in range(int(remaining.max(initial=0)).bit_length()):
            half = remaining >> 1
            places += half * (self.keys.take(places + half) <= keys)
            remaining -= half
        return self.counts.take(places) * (self.keys.take(places) == keys)


@dataclass(frozen=True)
class TermTable:
    """The keys of a field's terms in ascending order, and how many questions hold each."""

    keys: NDArray[np.uint32]
    holders: NDArray[np.int64]

    def holders_of(self, keys: NDArray[np.uint32]) -> NDArray[np.int64]:
        places, holders = places_of(keys, self.keys), np.zeros(len(keys), np.int64)
        is_known = places < len(self.keys)
        holders[is_known] = self.holders[places[is_known]]
        return holders


def places_of(keys: NDArray[np.uint32], known: NDArray[np.uint32]) -> NDArray[np.int64]:
    """Where each key stands among the sorted `known` ones. Any other key stands after them all."""
    places = known.searchsorted(keys)
    if len(known):
        places[known.take(places, mode="clip") != keys] = len(known)
    return places


def spans(
    starts: NDArray[np.int64], sizes: NDArray[np.integer]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The numbers of all these ranges, end to end, and which range each belongs to."""
    owners = np.arange(len(sizes)).repeat(sizes)
    numbers = (starts - (sizes.cumsum() - sizes)).repeat(sizes)
    numbers += np.arange(len(numbers))
    return numbers, owners
