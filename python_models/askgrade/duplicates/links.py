"""The links between a site's questions, as they stood at any moment.

The counts here are running totals, which the project otherwise keeps in SQL. They are taken for
some fifty candidates of every question, and those pairs are too many to store.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from scipy import sparse

from askgrade.arrays import Flags, Floats, Integers, Vectors
from askgrade.search.embeddings import Embeddings
from askgrade.search.hits import smallest
from askgrade.search.index import SearchIndex
from askgrade.search.rankings import Numbers
from askgrade.search.titles import stored_titles

# An ordinary link says less than a duplicate link does.
MENTION_WEIGHT = 1 / 3
_LEAST_COSINE = 0.15
_NEAREST_LINKS = 100


@dataclass(frozen=True)
class Spans:
    """For each of some questions, the links numbered from `starts` up to `ends`."""

    starts: Integers
    ends: Integers

    def take(self, rows: Integers) -> Spans:
        return Spans(self.starts[rows], self.ends[rows])


class Links:
    """The rows of int_question_links, numbered in order of time. Threads can share one.

    A source or a target is a question's position in the search index. There are `embeddings` only
    if the build has an encoder.
    """

    def __init__(
        self, index: SearchIndex, table: pa.Table, embeddings: Embeddings | None = None
    ) -> None:
        self.embeddings = embeddings
        table = table.sort_by("position")
        self._known_after = table["known_after"].to_numpy()
        # A null becomes NaT, which sorts after every time.
        self._forgotten_after = table["forgotten_after"].to_numpy()
        self._sources = sources = index.locate(table["question_id"].to_numpy())
        self.targets = index.locate(table["target_id"].to_numpy())
        self.is_duplicate: Flags = table["is_duplicate"].to_numpy()
        self.is_mention: Flags = ~self.is_duplicate & (sources != self.targets)
        self.weights: Floats = np.where(self.is_duplicate, 1, MENTION_WEIGHT)
        self._titles = stored_titles(index, sources)
        self.duplicates_of = _Tally(self.targets, self.is_duplicate)
        self.mentions_of = _Tally(self.targets, self.is_mention)
        self.originals_of = _Tally(sources, self.is_duplicate)

    def before(self, moments: Numbers, within: np.timedelta64 | None = None) -> Spans:
        """The links that were made strictly before each moment, and at most `within` before it."""
        ends = self._known_after.searchsorted(moments)
        since = 0 if within is None else self._known_after.searchsorted(moments - within)
        return Spans(np.maximum(self._forgotten_after.searchsorted(moments), since), ends)

    def matching(self, titles: sparse.csr_array, spans: Spans) -> tuple[Integers, Integers, Floats]:
        """Each title's links whose source has a like title: the title, the link and the cosine."""
        first = spans.starts.min()
        cosines = self._titles[first : spans.ends.max()] @ titles.T
        close = np.flatnonzero(cosines.data >= _LEAST_COSINE)
        title = cosines.indices[close].astype(np.int64)
        link = cosines.indptr.searchsorted(close, side="right") - 1 + first
        known = (spans.starts[title] <= link) & (link < spans.ends[title])
        return title[known], link[known], cosines.data[close[known]].astype(np.float64)

    def nearest(self, vectors: Vectors, spans: Spans) -> tuple[Integers, Integers, Floats]:
        """The same for embeddings: each one's links whose sources are nearest to it in meaning."""
        first = spans.starts.min()
        sources = self._vectors[first : spans.ends.max()]
        # One draft does without BLAS, whose idle threads would slow the encoder's next step.
        cosines = np.einsum("qd,ld->ql", _on_grid(vectors), sources, optimize=len(vectors) > 1)
        nearest = []
        for row, start, end in zip(cosines, spans.starts - first, spans.ends - first, strict=True):
            nearest.append(start + smallest(-row[start:end], _NEAREST_LINKS))
        query, link = np.arange(len(nearest)).repeat([*map(len, nearest)]), np.concatenate(nearest)
        return query, link + first, cosines[query, link].astype(np.float64)

    @cached_property
    def _vectors(self) -> Vectors:
        assert self.embeddings
        return _on_grid(self.embeddings.at(self._sources))


def _on_grid(vectors: Vectors) -> Vectors:
    """Round so that the products add up exactly, and a cosine does not depend on its batch."""
    return (np.round(vectors * 2048) / 2048).astype(np.float32, copy=False)


class _Tally:
    """Counts the marked links of a question within a span, by two binary searches."""

    def __init__(self, questions: Integers, marked: Flags) -> None:
        self._stride = len(questions) + 1
        self._keys = np.sort(questions[marked] * self._stride + np.flatnonzero(marked))

    def __call__(self, questions: Integers, spans: Spans) -> Integers:
        first, places = questions * self._stride, self._keys.searchsorted
        return places(first + spans.ends) - places(first + spans.starts)
