"""Counts terms and their n-grams into sparse matrices, without a Python loop over the text.

scikit-learn's CountVectorizer gives the same counts, but took 2 to 2.6 times as long on real
questions, and cannot use a second thread. For the risk model alone, that would add 22 s to a build
of 500,000 questions.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

WORD = r"\w+"
# Below this, sorting the tokens costs less than SciPy's checks of two more matrices.
_FEW_TOKENS = 4000


@dataclass(frozen=True)
class Tokens:
    """Texts as indices into a vocabulary, end to end. Text i is ids[offsets[i]:offsets[i + 1]]."""

    ids: NDArray[np.int32]
    offsets: NDArray[np.int64]
    vocabulary: pa.Array

    def sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each text, the total over its tokens of a value given per vocabulary entry."""
        ones = np.ones(len(self.ids), dtype=values.dtype)
        shape = (len(self.offsets) - 1, len(self.vocabulary))
        return sparse.csr_array((ones, self.ids, self.offsets), shape=shape) @ values

    def cut(self, letters: int | None) -> Tokens:
        """The same texts with only the first letters of each token. None keeps them all."""
        if letters is None:
            return self
        stems = pc.utf8_slice_codeunits(self.vocabulary, 0, letters).dictionary_encode()
        return Tokens(stems.indices.to_numpy()[self.ids], self.offsets, stems.dictionary)


@dataclass(frozen=True)
class TermCounts:
    """A row for each text and a column for each term. An n-gram is its tokens joined by spaces."""

    counts: sparse.csr_array
    terms: pa.Array

    def of_terms(self, wanted: pa.ChunkedArray) -> sparse.csr_array:
        """The counts with a column for each wanted term, and no other. `wanted` is sorted."""
        places = positions_in(wanted, self.terms)[self.counts.indices]
        kept = np.flatnonzero(places >= 0)
        starts = kept.searchsorted(self.counts.indptr).astype(np.int32)
        shape = (self.counts.shape[0], len(wanted))
        return sparse.csr_array(
            (self.counts.data[kept], places[kept], starts), shape
        ).sorted_indices()


def positions_in(known: pa.ChunkedArray, terms: pa.Array) -> NDArray[np.int32]:
    """Where each of these distinct terms stands among the sorted `known` ones, or -1."""
    if len(terms) * 10 < len(known):
        # A few binary searches cost less than one pass over a large vocabulary.
        first, after = (
            pc.search_sorted(known, terms, side).to_numpy() for side in ("left", "right")
        )
        return np.where(after > first, first.astype(np.int32), -1)
    return pc.index_in(terms, known).fill_null(-1).to_numpy()


def code_points(texts: pa.Array) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The characters of all the texts in one run, and where each text starts and the last ends."""
    points = np.frombuffer("".join(texts.to_pylist()).encode("utf-32-le"), dtype=np.int32)
    return points, np.concatenate([[0], np.cumsum(pc.utf8_length(texts).to_numpy())])


def split_on_whitespace(texts: pa.Array | pa.ChunkedArray, *, ascii_only: bool = False) -> Tokens:
    """With `ascii_only`, which is quicker, other kinds of white space stay inside the tokens."""
    if isinstance(texts, pa.ChunkedArray):
        texts = texts.cast(pa.large_string()).combine_chunks()
    split = pc.ascii_split_whitespace if ascii_only else pc.utf8_split_whitespace
    chunks = split(pc.fill_null(texts, ""))
    encoded = chunks.flatten().dictionary_encode()
    offsets = chunks.offsets.to_numpy().astype(np.int64)
    return Tokens(encoded.indices.to_numpy(), offsets, encoded.dictionary)


def tokenize(texts: pa.Array | pa.ChunkedArray, pattern: str = WORD) -> Tokens:
    """Find the matches of a pattern that has no group and never matches whitespace.

    The pattern runs once for each different chunk between spaces, not once for each text.
    """
    chunks = split_on_whitespace(texts, ascii_only=True)
    lines = "\n".join(["", *chunks.vocabulary.to_pylist(), ""]) if len(chunks.ids) else "\n"
    by_chunk, vocabulary = split_at_breaks(re.findall(rf"\n|{pattern}", lines), "\n")
    in_order = by_chunk.take(chunks.ids)
    offsets = in_order.offsets.to_numpy().astype(np.int64)[chunks.offsets]
    return Tokens(in_order.flatten().to_numpy(), offsets, vocabulary)


def split_at_breaks(tokens: list[str], mark: str) -> tuple[pa.ListArray, pa.Array]:
    """The runs of tokens between marks, as indices into a vocabulary, and that vocabulary."""
    found = pa.array(tokens, pa.string())
    is_break = pc.equal(found, mark)
    breaks = pc.indices_nonzero(is_break).to_numpy().astype(np.int32)
    encoded = found.filter(pc.invert(is_break)).dictionary_encode()
    offsets = breaks - np.arange(len(breaks), dtype=np.int32)
    return pa.ListArray.from_arrays(offsets, encoded.indices), encoded.dictionary


def count_terms(tokens: Tokens, max_size: int = 1) -> TermCounts:
    """Count the n-grams of up to `max_size` tokens in each text. Shorter ones come first."""
    text_count, width = len(tokens.offsets) - 1, len(tokens.vocabulary)
    rows = np.repeat(np.arange(text_count, dtype=np.int32), np.diff(tokens.offsets))
    starts, ids, terms = np.arange(len(rows)), tokens.ids, [tokens.vocabulary]
    matrices = [_count(rows, ids, text_count, width)]
    for last in range(1, max_size):
        # An n-gram is a shorter one and the token after it, where that is in the same text.
        fits = starts + last < tokens.offsets[1:][rows[starts]]
        starts = starts[fits]
        pairs = pa.array(ids[fits].astype(np.int64) * width + tokens.ids[starts + last])
        encoded = pairs.dictionary_encode()
        heads, tails = np.divmod(encoded.dictionary.to_numpy(), max(width, 1))
        ids = encoded.indices.to_numpy()
        terms.append(
            pc.binary_join_element_wise(terms[-1].take(heads), tokens.vocabulary.take(tails), " ")
        )
        matrices.append(_count(rows[starts], ids, text_count, len(heads)))
    counts = sparse.hstack(matrices, format="csr") if max_size > 1 else matrices[0]
    return TermCounts(counts, pa.concat_arrays(terms))


def _count(
    rows: NDArray[np.int32], columns: NDArray[np.int32], height: int, width: int
) -> sparse.csr_array:
    if len(rows) < _FEW_TOKENS:
        cells, counts = np.unique(rows.astype(np.int64) * width + columns, return_counts=True)
        starts = cells.searchsorted(np.arange(height + 1) * width).astype(np.int32)
        entries = counts.astype(np.float32), (cells % max(width, 1)).astype(np.int32), starts
        return sparse.csr_array(entries, (height, width))
    ones = np.ones(len(rows), dtype=np.float32)
    # Converting to columns and back sorts each row's entries in linear time.
    return sparse.coo_array((ones, (rows, columns)), shape=(height, width)).tocsc().tocsr()
