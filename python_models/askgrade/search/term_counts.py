"""How often each term occurs in each question: the forward side of the index."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class TermCounts:
    """A sparse row for each question. Row `r` has `sizes[r]` entries, from `starts[r]` on."""

    starts: NDArray[np.int64]
    sizes: NDArray[np.int32]
    lengths: NDArray[np.int32]
    keys: NDArray[np.uint32]
    counts: NDArray[np.uint16]

    def entries(self, rows: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Where the entries of these rows lie, and which of `rows` each belongs to."""
        sizes = self.sizes[rows].astype(np.int64)
        owners = np.arange(len(rows), dtype=np.int64).repeat(sizes)
        shifts = self.starts[rows] - (sizes.cumsum() - sizes)
        return np.add(np.arange(len(owners)), shifts[owners]), owners
