"""The words of a question as a sparse matrix of tf-idf values.

scikit-learn's vectorizers are not used here. They would slow the build, as `text.terms` says, and
importing them would add 0.65 s to the 0.7 s that the command takes to score a draft.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from askgrade.arrays import Flags
from askgrade.risk.recipe import Field, TextRecipe
from askgrade.text.terms import TermCounts, count_terms, tokenize

_MIN_QUESTIONS = 3


@dataclass(frozen=True)
class Vocabulary:
    """A table of `field`, `term` and `idf`, whose row i is column i of the term matrix.

    The fields are in the recipe's order, and the terms of each are sorted.
    """

    recipe: TextRecipe
    table: pa.Table

    @cached_property
    def columns(self) -> dict[str, slice]:
        columns, start = {}, 0
        for name in self.recipe.fields:
            end = start + pc.sum(pc.equal(self.table["field"], name), min_count=0).as_py()
            columns[name], start = slice(start, end), end
        return columns

    @cached_property
    def in_topic(self) -> dict[str, Flags]:
        masks = {topic: np.zeros(len(self.table), bool) for topic in self.recipe.topics}
        for name, field in self.recipe.fields.items():
            masks[field.topic][self.columns[name]] = True
        return masks

    def term_matrix(self, questions: pa.Table) -> sparse.csr_array:
        fields = [self.field_matrix(questions, name) for name in self.recipe.fields]
        return sparse.hstack(fields, format="csr")

    def field_matrix(self, questions: pa.Table, name: str) -> sparse.csr_array:
        """The columns of one field."""
        field, known = self.recipe.fields[name], self.table[self.columns[name]]
        matrix = _count(questions, field).of_terms(known["term"])
        values = (1 + np.log(matrix.data)) * known["idf"].to_numpy()[matrix.indices]
        rows = np.repeat(np.arange(len(questions)), np.diff(matrix.indptr))
        norms = np.sqrt(np.bincount(rows, values**2))
        matrix.data = (values / norms[rows] ** field.norm_power).astype(np.float32)
        return matrix


def document_frequencies(recipe: TextRecipe, questions: pa.Table) -> pa.Table:
    """How many of these questions hold each term of each field."""
    return pa.concat_tables(
        pa.table(
            {
                "position": np.full(len(found.terms), position, dtype=np.int8),
                "term": found.terms,
                "questions": np.bincount(found.counts.indices, minlength=len(found.terms)),
            }
        )
        for position, found in enumerate(_count(questions, f) for f in recipe.fields.values())
    )


def choose_vocabulary(
    recipe: TextRecipe, frequencies: Iterable[pa.Table], question_count: int
) -> Vocabulary:
    """Keep the terms that recur, given the `document_frequencies` of each batch of questions."""
    kept = (
        pa.concat_tables(frequencies)
        .group_by(["position", "term"], use_threads=False)
        .aggregate([("questions", "sum")])
        .filter(pc.field("questions_sum") >= _MIN_QUESTIONS)
        .sort_by([("position", "ascending"), ("term", "ascending")])
    )
    fields = recipe.to_table().select(["field", "idf_power"]).take(kept["position"])
    idf = np.log((1 + question_count) / (1 + kept["questions_sum"].to_numpy())) + 1
    idf = (idf ** fields["idf_power"].to_numpy()).round(4)
    table = pa.table({"field": fields["field"], "term": kept["term"], "idf": idf})
    return Vocabulary(recipe, table.combine_chunks())


def field_text(questions: pa.Table, field: Field) -> pa.ChunkedArray:
    parts = [pc.utf8_slice_codeunits(questions[s], 0, field.max_characters) for s in field.sources]
    text = pc.binary_join_element_wise(field.start_mark, *parts, field.end_mark, " ")
    return pc.utf8_lower(text) if field.is_lowered else text


def _count(questions: pa.Table, field: Field) -> TermCounts:
    tokens = tokenize(field_text(questions, field), field.pattern)
    return count_terms(tokens.cut(field.stem_letters), field.max_ngram)
