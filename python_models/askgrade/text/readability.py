"""The counts that the readability indexes are made of, as textstat defines them.

Each different word of a batch is measured once, and the words are then added up in bulk.
"""

from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from textstat.backend.utils import get_lang_easy_words

from askgrade.text.markup import PLACEHOLDER
from askgrade.text.syllables import count_syllables
from askgrade.text.terms import split_on_whitespace

_POLYSYLLABLE = 3


def readability_counts(questions: pa.RecordBatch) -> pa.RecordBatch:
    """Count the characters, letters, words, syllables and sentences of each question's prose."""
    # Unicode's class takes milliseconds to compile, which is most of the time of a single draft.
    bare = pc.replace_substring(questions["prose"], PLACEHOLDER, "")
    letter = r"\w" if pc.all(pc.string_is_ascii(bare)).as_py() else r"\pL\pN_"
    # Inline code is not a word of the prose, but it does fill a place in its sentence.
    placeholder = rf" {PLACEHOLDER}([^{letter}])|{PLACEHOLDER}"
    prose = pc.replace_substring_regex(questions["prose"], placeholder, r"\1")
    sentences = _full_sentences(pc.replace_substring(questions["prose"], PLACEHOLDER, "x"), letter)
    chunks = split_on_whitespace(prose)
    per_chunk = _measure(chunks.vocabulary, letter)
    totals = chunks.sums(np.column_stack([*per_chunk.values()]).astype(np.int32))
    counts = dict(zip(per_chunk, totals.T, strict=True))
    sentences = np.maximum(sentences, 1) * (counts["words"] > 0)
    return pa.record_batch(
        {"question_id": questions["question_id"], **counts, "sentences": sentences}
    )


def _measure(chunks: pa.Array, letter: str) -> dict[str, NDArray[np.int32]]:
    """Measure runs of characters that hold no whitespace."""
    # Only a contraction keeps its apostrophe. A space holds its place while punctuation goes.
    marked = pc.replace_substring_regex(chunks, "'([tsd]|ve|ll|re)", r" \1")
    bare = pc.replace_substring_regex(marked, f"[^{letter} ]+", "")
    words = pc.utf8_lower(pc.replace_substring(bare, " ", "'"))
    letters = pc.subtract(pc.utf8_length(bare), pc.count_substring(bare, " ")).to_numpy()
    syllables = count_syllables(words) * (letters > 0)
    is_easy = pc.is_in(words, _easy_words()).to_numpy(zero_copy_only=False)
    characters = pc.utf8_length(chunks).to_numpy()
    return {
        "characters": characters,
        "chunks": characters > 0,
        "letters": letters,
        "words": letters > 0,
        "syllables": syllables,
        "polysyllables": syllables >= _POLYSYLLABLE,
        "complex_words": (syllables >= _POLYSYLLABLE) & ~is_easy,
    }


@cache
def _easy_words() -> pa.Array:
    return pa.array(get_lang_easy_words("en_US"), pa.string())


def _full_sentences(prose: pa.Array, letter: str) -> NDArray[np.int32]:
    """Count the stretches between full stops that have three words or more."""
    stops = pc.replace_substring(pc.replace_substring(prose, "?", "."), "!", ".")
    stretches = pc.split_pattern(stops, ".")
    three_words = "(?s)" + r".*[\s\pZ].*".join([f"[{letter}]"] * 3)
    is_full = pc.match_substring_regex(stretches.flatten(), three_words)
    owners = pc.list_parent_indices(stretches).filter(is_full).to_numpy()
    return np.bincount(owners, minlength=len(prose)).astype(np.int32)
