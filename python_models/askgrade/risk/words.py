"""The words of a question as a sparse matrix of tf-idf values."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from askgrade.text.terms import TermCounts, count_terms, tokenize

START, END = "«", "»"
_WORD_OR_MARK = r"\w+|[^\w\s]"
STEM_LETTERS = 5
_FIRST_LETTERS = rf"\b\w{{1,{STEM_LETTERS}}}"
_MIN_QUESTIONS = 3
# Softer than plain tf-idf: rare terms are boosted less, and long texts are shrunk less.
_IDF_POWER = 0.6
_NORM_POWER = 0.6
_MAX_CHARACTERS = 4000


@dataclass(frozen=True)
class Field:
    """A view of a question's text. `emphasis` is how freely its terms take weight."""

    topic: str
    emphasis: float
    pattern: str
    ngram: int = 1


# Case and punctuation are kept, since they tell of care. Stems pool what the other fields split.
FIELDS = {
    "title": Field("wording", 0.9, _WORD_OR_MARK, ngram=2),
    "prose": Field("wording", 1.3, _WORD_OR_MARK, ngram=2),
    "stem": Field("wording", 1.0, _FIRST_LETTERS),
    "code": Field("code_words", 0.7, _WORD_OR_MARK),
    "tags": Field("tag_names", 0.6, r"\S+"),
}
TOPICS = tuple(dict.fromkeys(field.topic for field in FIELDS.values()))


@dataclass(frozen=True)
class Vocabulary:
    """A table of `field`, `term` and `idf`, in the order of FIELDS. Row i is column i."""

    table: pa.Table

    @cached_property
    def columns(self) -> dict[str, slice]:
        sizes = [pc.sum(pc.equal(self.table["field"], name)).as_py() or 0 for name in FIELDS]
        ends = np.cumsum(sizes).tolist()
        return {
            name: slice(end - size, end)
            for name, size, end in zip(FIELDS, sizes, ends, strict=True)
        }

    def in_topic(self, topic: str) -> NDArray[np.bool_]:
        mask = np.zeros(len(self.table), dtype=bool)
        for name, field in FIELDS.items():
            mask[self.columns[name]] = field.topic == topic
        return mask


def count_questions_by_term(questions: pa.Table) -> pa.Table:
    """In how many of these questions each term of each field stands."""
    return pa.concat_tables(
        pa.table(
            {
                "position": np.full(len(found.terms), position, dtype=np.int8),
                "term": found.terms,
                "questions": np.bincount(found.counts.indices, minlength=len(found.terms)),
            }
        )
        for position, found in enumerate(_count(questions, name) for name in FIELDS)
    )


def choose_vocabulary(counted: Iterable[pa.Table], question_count: int) -> Vocabulary:
    """Keep the terms that recur, given `count_questions_by_term` of each shard."""
    totals = (
        pa.concat_tables(counted)
        .group_by(["position", "term"], use_threads=False)
        .aggregate([("questions", "sum")])
    )
    kept = totals.filter(pc.field("questions_sum") >= _MIN_QUESTIONS).sort_by(
        [("position", "ascending"), ("term", "ascending")]
    )
    idf = np.log((1 + question_count) / (1 + kept["questions_sum"].to_numpy())) + 1
    fields = pa.array(list(FIELDS)).take(kept["position"])
    return Vocabulary(pa.table({"field": fields, "term": kept["term"], "idf": idf**_IDF_POWER}))


def term_matrix(questions: pa.Table, vocabulary: Vocabulary) -> sparse.csr_array:
    blocks = []
    for name, columns in vocabulary.columns.items():
        found, known = _count(questions, name), vocabulary.table[columns]
        positions = pc.index_in(known["term"], found.terms).fill_null(-1).to_numpy()
        column_of = np.full(len(found.terms), -1, dtype=np.int32)
        column_of[positions[positions >= 0]] = np.flatnonzero(positions >= 0)

        entries = found.counts.tocoo()
        keep = column_of[entries.col] >= 0
        where = (entries.row[keep], column_of[entries.col[keep]])
        block = sparse.csr_array((entries.data[keep], where), shape=(len(questions), len(known)))
        values = (1 + np.log(block.data)) * known["idf"].to_numpy()[block.indices]
        rows = np.repeat(np.arange(len(questions)), np.diff(block.indptr))
        norms = np.sqrt(np.bincount(rows, values**2))
        block.data = (values / norms[rows] ** _NORM_POWER).astype(np.float32)
        blocks.append(block)
    return sparse.hstack(blocks, format="csr")


def _count(questions: pa.Table, name: str) -> TermCounts:
    if name == "stem":
        parts = [_clipped(questions[column]) for column in ("title", "prose", "tags")]
        text = pc.utf8_lower(pc.binary_join_element_wise(*parts, " "))
    elif FIELDS[name].ngram > 1:
        # The marks make pairs of how a text opens and closes.
        text = pc.binary_join_element_wise(START, _clipped(questions[name]), END, " ")
    else:
        text = _clipped(questions[name])
    return count_terms(tokenize(text, FIELDS[name].pattern), FIELDS[name].ngram)


def _clipped(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.utf8_slice_codeunits(texts, 0, _MAX_CHARACTERS)
