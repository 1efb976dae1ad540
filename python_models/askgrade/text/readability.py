"""The counts that the readability indexes are made of, as textstat defines them.

textstat is asked about each different word once, and the words are then added up in bulk.
"""

import re
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import textstat
from numpy.typing import NDArray

from askgrade.text.terms import split_on_whitespace

_POLYSYLLABLE = 3
_COUNTS = ("characters", "letters", "words", "syllables", "polysyllables", "complex_words")
_NOT_A_LETTER = re.compile(r"\W+")
# An apostrophe stays only in a contraction, where it changes the pronunciation.
_PUNCTUATION = re.compile(r"[^\w']+|'(?![tsd]|ve|ll|re)")
_THREE_WORDS = r"(?s)[\pL\pN_].*[\s\pZ].*[\pL\pN_].*[\s\pZ].*[\pL\pN_]"


def readability_counts(questions: pa.RecordBatch) -> pa.RecordBatch:
    """Count the characters, letters, words, syllables and sentences of each question's prose."""
    chunks = split_on_whitespace(questions["prose"])
    per_chunk = np.array([*map(_chunk_counts, chunks.vocabulary.to_pylist())], dtype=np.int32)
    totals = chunks.sums(per_chunk.reshape(-1, len(_COUNTS)))
    counts = dict(zip(_COUNTS, totals.T, strict=True))
    sentences = np.maximum(_full_sentences(questions["prose"]), counts["words"] > 0)
    return pa.record_batch(
        {"question_id": questions["question_id"], **counts, "sentences": sentences}
    )


@lru_cache(maxsize=2**18)
def _chunk_counts(chunk: str) -> tuple[int, ...]:
    if chunk.isalnum():
        return len(chunk), len(chunk), *_word_counts(chunk.lower())
    letters = _NOT_A_LETTER.sub("", chunk)
    return len(chunk), len(letters), *_word_counts(_PUNCTUATION.sub("", chunk).lower())


@lru_cache(maxsize=2**18)
def _word_counts(word: str) -> tuple[int, int, int, int]:
    if not word:
        return 0, 0, 0, 0
    syllables = textstat.syllable_count(word)
    is_polysyllable = syllables >= _POLYSYLLABLE
    is_complex = is_polysyllable and textstat.is_difficult_word(word, _POLYSYLLABLE)
    return 1, syllables, is_polysyllable, is_complex


def _full_sentences(prose: pa.Array) -> NDArray[np.int32]:
    """Count the stretches between full stops that have three words or more."""
    stops = pc.replace_substring(pc.replace_substring(prose, "?", "."), "!", ".")
    stretches = pc.split_pattern(stops, ".")
    is_full = pc.match_substring_regex(stretches.flatten(), _THREE_WORDS)
    owners = pc.list_parent_indices(stretches).filter(is_full).to_numpy()
    return np.bincount(owners, minlength=len(prose)).astype(np.int32)
