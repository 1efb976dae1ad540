"""The kinds of array that the library passes around, and ranks within groups."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]
Vectors = NDArray[np.float32]


def places_in_runs(groups: NDArray[Any]) -> Integers:
    """Each element's place within its run of a sorted array, from 0."""
    places = np.arange(len(groups))
    return places - np.maximum.accumulate(places * (groups != np.roll(groups, 1)))
