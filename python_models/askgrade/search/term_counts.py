"""How often each term occurs in each question: the forward side of the index."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class TermCounts:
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


def spans(
    starts: NDArray[np.int64], sizes: NDArray[np.integer]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The numbers of all these ranges, end to end, and which range each belongs to."""
    owners = np.arange(len(sizes)).repeat(sizes)
    numbers = (starts - (sizes.cumsum() - sizes)).repeat(sizes)
    numbers += np.arange(len(numbers))
    return numbers, owners
