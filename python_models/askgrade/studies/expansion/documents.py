"""The texts of the study as words, and their n-grams in batches of a bounded size."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from askgrade.parallel import map_shards
from askgrade.text.markup import split_html
from askgrade.text.terms import Tokens, tokenize

# The default of scikit-learn, which the paper used.
WORD = r"\w\w+"
BATCH_WORDS = 400_000


def document_keys(question_ids: ArrayLike, with_answers: ArrayLike) -> NDArray[np.int64]:
    """A question is one document without its answers, and another with them."""
    return 2 * np.asarray(question_ids) + np.asarray(with_answers)


class Documents:
    """Texts as numbered words. They are read once, however many samples use them."""

    def __init__(self, texts: Iterable[pa.RecordBatch]) -> None:
        """`texts` has question_id, with_answers, text and answers_html, in any order."""
        shards = list(map_shards(_tokenize, texts))
        vocabularies = pa.chunked_array([tokens.vocabulary for _, tokens in shards], pa.string())
        # Alphabetical numbers do not depend on the order that the texts came in.
        vocabulary = vocabularies.unique().sort()
        numbers = pc.index_in(vocabularies, vocabulary).to_numpy()
        self._shards: list[pa.Table] = []
        while shards:
            keys, tokens = shards.pop()
            numbers, own = np.split(numbers, [len(numbers) - len(tokens.vocabulary)])
            words = pa.LargeListArray.from_arrays(tokens.offsets, own[tokens.ids])
            self._shards.append(pa.table({"key": keys, "words": words}))

    def select(self, keys: NDArray[np.int64]) -> pa.Table:
        """The `key` and the `words` of these documents, by key."""
        wanted = pa.array(keys)
        found = (shard.filter(pc.is_in(shard["key"], wanted)) for shard in self._shards)
        return pa.concat_tables(found).sort_by("key")


def _tokenize(texts: pa.RecordBatch) -> tuple[NDArray[np.int64], Tokens]:
    text = pc.binary_join_element_wise(texts["text"], *split_html(texts["answers_html"]), " ")
    keys = document_keys(texts["question_id"], texts["with_answers"])
    return keys, tokenize(pc.utf8_lower(text), WORD)


class NgramBatch(NamedTuple):
    """Counts of n-grams of one size, by text. Column i stands for `copies[i]` such n-grams."""

    size: int
    counts: sparse.csr_array
    copies: NDArray[np.float64]


def ngram_batches(texts: pa.LargeListArray, longest: int) -> Iterator[NgramBatch]:
    """Yield every n-gram of up to `longest` words, each in one batch.

    Most n-grams occur only once. Naive Bayes treats all such n-grams of a text alike, so they share
    one column. On real questions CountVectorizer took 5.9 s a sample where this takes 0.13 s, which
    would add 58 s to a build. `count_terms` holds every n-gram at once with its spelling, which
    took 520 MB for 40,000 real texts, and a large site has a sample in each thread.
    """
    offsets = texts.offsets.to_numpy()
    singles = {size: (np.diff(offsets) - size + 1.0).clip(min=0) for size in range(1, longest + 1)}
    for size, counts in _repeated_ngrams(texts.values.to_numpy(), offsets, longest):
        singles[size] -= counts.sum(axis=1)
        yield NgramBatch(size, counts, np.ones(counts.shape[1]))
    for size, copies in singles.items():
        yield NgramBatch(size, sparse.eye_array(len(texts), format="csr"), copies)


def _repeated_ngrams(
    words: NDArray[np.int32], offsets: NDArray[np.int64], longest: int
) -> Iterator[tuple[int, sparse.csr_array]]:
    """Count the n-grams that occur more than once, in batches by their first word."""
    batch_count, width = len(words) // BATCH_WORDS + 1, int(words.max(initial=0)) + 1
    batch_of = (words % batch_count).astype(np.min_scalar_type(batch_count))
    for batch in range(batch_count):
        starts = np.flatnonzero(batch_of == batch)
        ngrams = words[starts] // batch_count
        for size in range(1, longest + 1):
            if size > 1:
                ends = offsets[1:].repeat(np.diff(starts.searchsorted(offsets)))
                fits = np.flatnonzero(starts + size <= ends)
                starts = starts[fits]
                longer = ngrams[fits].astype(np.int64) * width + words[starts + size - 1]
                ngrams = pa.array(longer).dictionary_encode().indices.to_numpy()
            # If an n-gram occurs once, so does every longer one that starts with it.
            repeats = np.bincount(ngrams) > 1
            kept = np.flatnonzero(repeats.take(ngrams))
            starts, ngrams = starts[kept], (repeats.cumsum(dtype=np.int32) - 1).take(ngrams[kept])
            rows = (np.ones(len(ngrams)), ngrams, starts.searchsorted(offsets).astype(np.int32))
            counts = sparse.csr_array(rows, (len(offsets) - 1, repeats.sum()))
            if size == 1:
                # Only single words repeat within a text often enough for merging to save time.
                counts = counts.tocsc()
                counts.sum_duplicates()
            yield size, counts.tocsr()
