"""Analyses many questions at once. Each distinct word is stemmed once, and Arrow does the rest."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from askgrade.search.analysis import BREAK, analyze, term_key
from askgrade.search.forward import ForwardIndex
from askgrade.text.terms import split_at_breaks

# Blanks the ASCII characters that are never part of a term, and lowers the others.
_WORDS_ONLY = bytes(
    byte if byte > 127 or chr(byte).isalnum() or byte in b"#+" else ord(" ") for byte in range(256)
).lower()


class AnalysedQuestions(NamedTuple):
    """A shard of questions, ready to be written."""

    question_ids: NDArray[np.int64]
    asked_at: NDArray[np.datetime64]
    title: ForwardIndex
    text: ForwardIndex


def analyze_questions(questions: pa.Table) -> AnalysedQuestions:
    """Analyse the `title` and the whole `text` of each question."""
    return AnalysedQuestions(
        question_ids=questions["question_id"].to_numpy().astype(np.int64),
        asked_at=questions["asked_at"].to_numpy().astype("datetime64[us]"),
        title=forward_index(analyze_all(questions["title"])),
        text=forward_index(analyze_all(questions["text"])),
    )


def analyze_all(texts: pa.ChunkedArray) -> pa.ListArray:
    """What `analyze` gives for each text, as lists of dictionary-encoded terms."""
    strings = texts.cast(pa.string()).combine_chunks()
    nulls, offsets, data = strings.buffers()
    blanked = pa.py_buffer(data.to_pybytes().translate(_WORDS_ONLY))
    words = pc.ascii_split_whitespace(
        pa.Array.from_buffers(
            pa.string(), len(strings), [nulls, offsets, blanked], offset=strings.offset
        )
    )
    encoded = words.values.dictionary_encode()
    stems, vocabulary = _stems(encoded.dictionary.to_pylist())
    terms = stems.take(encoded.indices)
    return pa.ListArray.from_arrays(
        terms.offsets.take(words.offsets),
        pa.DictionaryArray.from_arrays(terms.values, vocabulary),
    )


def _stems(words: list[str]) -> tuple[pa.ListArray, pa.Array]:
    """Each word's terms, as indices into a vocabulary."""
    # Tantivy releases the GIL in each call, so with a call for each word threads would wait on it.
    return split_at_breaks(analyze(BREAK.join(["", *words, ""])), BREAK)


def forward_index(terms: pa.ListArray) -> ForwardIndex:
    """Count the terms of each list that `analyze_all` gave."""
    keys = np.fromiter(map(term_key, terms.values.dictionary.to_pylist()), np.int64)
    lengths = np.diff(terms.offsets.to_numpy())
    rows = np.arange(len(terms)).repeat(lengths)
    pairs, counts = np.unique(
        rows << 32 | keys[terms.values.indices.to_numpy()], return_counts=True
    )
    sizes = np.bincount(pairs >> 32, minlength=len(terms))
    return ForwardIndex(
        starts=sizes.cumsum() - sizes,
        sizes=sizes.astype(np.int32),
        lengths=lengths.astype(np.int32),
        keys=pairs.astype(np.uint32),
        counts=counts.clip(max=np.iinfo(np.uint16).max).astype(np.uint16),
    )
