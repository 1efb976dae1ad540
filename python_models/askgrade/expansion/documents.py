"""The texts of the study as words, and their n-grams in blocks of a bounded size."""

from collections.abc import Iterable, Iterator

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
BLOCK_WORDS = 400_000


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


def ngram_blocks(texts: pa.LargeListArray, longest: int) -> Iterator[tuple[int, sparse.csr_array]]:
    """Yield a size, and a row of counts for each text of some of the n-grams of that size.

    Each n-gram is in one block, chosen by its first word. `count_terms` would hold them all at
    once with their spellings, which is over a gigabyte for one sample of a large site.
    """
    words, offsets = texts.values.to_numpy(), texts.offsets.to_numpy()
    parts, width = len(words) // BLOCK_WORDS + 1, int(words.max(initial=0)) + 1
    for part in range(parts):
        starts = np.flatnonzero(words % parts == part)
        ends = offsets[1:].repeat(np.diff(starts.searchsorted(offsets)))
        ngrams = np.zeros(len(starts), np.int32)
        for size in range(1, longest + 1):
            fits = starts + size <= ends
            starts, ends = starts[fits], ends[fits]
            longer = ngrams[fits].astype(np.int64) * width + words[starts + size - 1]
            encoded = pa.array(longer).dictionary_encode()
            ngrams = encoded.indices.to_numpy()
            rows = (np.ones(len(ngrams)), ngrams, starts.searchsorted(offsets).astype(np.int32))
            yield size, sparse.csr_array(rows, (len(texts), len(encoded.dictionary)))
