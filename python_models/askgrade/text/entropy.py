"""How terms spread over posts, and how characters and terms spread within a question."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from askgrade.text.markup import PLACEHOLDER, prose_of
from askgrade.text.terms import TermCounts, code_points, count_terms, positions_in, tokenize

_CHARACTER_KINDS = {
    "lowercase": pc.utf8_is_lower,
    "uppercase": pc.utf8_is_upper,
    "spaces": lambda characters: pc.equal(characters, " "),
}


def prose_terms(texts: pa.Array) -> TermCounts:
    """Count terms: runs of letters and digits, in lower case."""
    return count_terms(tokenize(pc.utf8_lower(texts)))


def term_spread(posts: pa.RecordBatch) -> pa.RecordBatch:
    """For each term in these posts, the sums of c and of c ln c over its count c in each post.

    The second is in millionths: whole numbers add up to the same total in any order.
    """
    found = prose_terms(prose_of(posts["body_html"]))
    counts = found.counts.data.astype(np.float64)
    weighted = np.round(counts * np.log(counts) * 1e6)

    def by_term(values: NDArray[np.float64]) -> NDArray[np.int64]:
        return np.bincount(found.counts.indices, values, len(found.terms)).astype(np.int64)

    return pa.record_batch(
        {
            "term": found.terms,
            "posts": by_term(np.ones_like(counts)),
            "uses": by_term(counts),
            "weighted_uses": by_term(weighted),
        }
    )


def text_statistics(questions: pa.RecordBatch, entropies: pa.Table) -> pa.RecordBatch:
    """Measure each question's terms and characters. `entropies` is int_term_entropy, by term."""
    size = len(questions)
    found = prose_terms(pa.concat_arrays([questions["title"], questions["prose"]]))
    counts = found.counts.astype(np.float64)
    titles, bodies = counts[:size], counts[size:]
    norms = np.sqrt(titles.multiply(titles).sum(axis=1) * bodies.multiply(bodies).sum(axis=1))

    prose = pc.replace_substring(questions["prose"], PLACEHOLDER, "")
    body = pc.binary_join_element_wise(prose, questions["code"], "")
    body_characters, alphabet = _character_counts(body)
    title_characters, title_alphabet = _character_counts(questions["title"])
    character_kinds = {
        name: body_characters @ is_kind(alphabet).to_numpy(zero_copy_only=False)
        + title_characters @ is_kind(title_alphabet).to_numpy(zero_copy_only=False)
        for name, is_kind in _CHARACTER_KINDS.items()
    }
    return pa.record_batch(
        {
            "question_id": questions["question_id"],
            "title_body_cosine": titles.multiply(bodies).sum(axis=1) / np.maximum(norms, 1),
            "terms": bodies.sum(axis=1).astype(np.int32),
            "total_term_entropy": bodies @ _entropy_of(found.terms, entropies) / 1e9,
            "character_entropy": _shannon_entropy(body_characters),
            **character_kinds,
        }
    )


def _entropy_of(terms: pa.Array, entropies: pa.Table) -> NDArray[np.float64]:
    """Entropies in whole billionths, so that their sum does not depend on the terms' order."""
    positions = positions_in(entropies["term"], terms)
    found = entropies["entropy"].take(pa.array(positions, mask=positions < 0))
    return np.round(found.fill_null(0).to_numpy() * 1e9)


def _character_counts(texts: pa.Array) -> tuple[sparse.csr_array, pa.Array]:
    """Counts with a row for each text and a column for each character, and those characters."""
    points, offsets = code_points(texts)
    present = np.zeros(points.max(initial=0) + 1, bool)
    present[points] = True
    column_of = np.cumsum(present, dtype=np.int32) - 1
    columns, counts = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    for start, end in pairwise(offsets.tolist()):
        histogram = np.bincount(column_of.take(points[start:end]))
        columns.append(histogram.nonzero()[0])
        counts.append(histogram[columns[-1]])
    rows = (np.concatenate(counts), np.concatenate(columns), np.cumsum([*map(len, columns)]))
    alphabet = pa.array(map(chr, np.flatnonzero(present)), pa.string())
    return sparse.csr_array(rows, shape=(len(texts), len(alphabet))), alphabet


def _shannon_entropy(counts: sparse.csr_array) -> NDArray[np.float64]:
    rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    shares = counts.data / counts.sum(axis=1)[rows]
    return np.bincount(rows, -shares * np.log2(shares), counts.shape[0]).astype(np.float64)
