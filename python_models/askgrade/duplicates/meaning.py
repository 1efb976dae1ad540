"""What the encoder's embeddings say of a question's possible originals.

The constants were chosen on a time split inside Travel's `train`.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from askgrade.arrays import Floats, Integers
from askgrade.duplicates.links import Links, Spans
from askgrade.search.index import SearchIndex
from askgrade.search.rankings import Numbers

_NEAREST_QUESTIONS = 10
# A vote falls by a factor of e for each step of this size in the cosine, so close ones decide.
_COSINE_STEP = 0.06


class Meaning:
    """The matches in meaning of a few questions. A position is a place in the search index.

    `queries`, `positions` and `votes` list the nearest earlier questions, and the targets of the
    links from the nearest sources.
    """

    def __init__(self, index: SearchIndex, links: Links, questions: pa.Table, spans: Spans) -> None:
        assert links.embeddings
        self._embeddings = links.embeddings
        self._vectors = links.embeddings.of(questions["embedding"])
        nearest = pc.list_slice(questions["nearest_ids"].combine_chunks(), 0, _NEAREST_QUESTIONS)
        searched = nearest.value_parent_indices().to_numpy()
        found = index.locate(nearest.flatten().to_numpy())
        voter, link, cosine = links.nearest(self._vectors, spans)
        self.queries, self.positions = np.r_[searched, voter], np.r_[found, links.targets[link]]
        self.is_nearest = np.arange(len(self.queries)) < len(searched)
        self.votes = np.r_[np.zeros(len(searched)), _vote(cosine) * links.weights[link]]

    def evidence(self, query: Integers, position: Integers, votes: Numbers) -> dict[str, Floats]:
        """For pairs of a query and a candidate, given the sum of the votes for each."""
        own = np.einsum("ij,ij->i", self._vectors[query], self._embeddings.at(position))
        support = _vote(own.astype(np.float64)) + votes
        return {
            "meaning_cosine": own.astype(np.float64),
            "meaning_support": np.log(support),
            "rival_meaning_support": np.log(np.bincount(query, support)[query]),
        }


def _vote(cosine: Floats) -> Floats:
    return np.exp((cosine - 1) / _COSINE_STEP)
