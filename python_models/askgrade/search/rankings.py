"""What one term of a query adds to a question's score, under each ranking.

Every argument is an array with an element for each occurrence of a term in a question, or a number.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]

# Lucene's and Tantivy's constants.
SATURATION = 1.2
LENGTH_WEIGHT = 0.75
# The collection's share in the language model. It is not tuned.
SMOOTHING = 0.5


def idf(questions_with_term: Numbers | int, questions: int) -> Numbers:
    """How rare a term is."""
    return np.log((questions + 1) / (np.asarray(questions_with_term) + 0.5))


def bm25(count: Numbers, length: Numbers, term_idf: Numbers, mean_length: float) -> Numbers:
    """Okapi BM25."""
    damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length / mean_length)
    return term_idf * count * (SATURATION + 1) / (count + damping)


def language_model(count: Numbers, length: Numbers, share_of_collection: Numbers) -> Numbers:
    """Query likelihood with Jelinek-Mercer smoothing, less what is the same for all questions."""
    return np.log1p((1 - SMOOTHING) / SMOOTHING * count / length / share_of_collection)


def tfidf(count: Numbers, length: Numbers, term_idf: Numbers) -> Numbers:
    """The vector-space weight of classic Lucene. The query's side brings the second idf."""
    return np.sqrt(count / length) * term_idf**2


def one_byte_length(length: Numbers) -> Numbers:
    """A length as Tantivy and Lucene keep it: four significant bits of what lies above 24."""
    above = np.maximum(length - 24, 0)
    dropped_bits = np.maximum(np.frexp(above)[1] - 4, 0)
    return length - (above & ((1 << dropped_bits) - 1))
