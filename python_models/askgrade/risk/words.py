"""The words of a question as a sparse matrix of tf-idf values.

scikit-learn's vectorizers are not used here. They would slow the build, as `text.terms` says, and
importing them would add 0.65 s to the 0.7 s that the command takes to score a draft.
"""

from dataclasses import dataclass
from functools import cached_property

import joblib
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from askgrade.arrays import Flags
from askgrade.risk.recipe import Field, TextRecipe
from askgrade.text.terms import TermCounts, count_terms, tokenize

# This many questions are counted, or scored, at once.
BATCH_ROWS = 2048
_MIN_QUESTIONS = 3

FieldCounts = dict[str, TermCounts]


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
        return self.weigh(count_fields(self.recipe, questions))

    def weigh(self, counts: FieldCounts) -> sparse.csr_array:
        """The term matrix of questions that are counted already."""
        return sparse.hstack([self._weigh(*field) for field in counts.items()], format="csr")

    def field_matrix(self, questions: pa.Table, name: str) -> sparse.csr_array:
        """The columns of one field."""
        return self._weigh(name, _count(questions, self.recipe.fields[name]))

    def _weigh(self, name: str, counts: TermCounts) -> sparse.csr_array:
        field, known = self.recipe.fields[name], self.table[self.columns[name]]
        matrix = counts.of_terms(known["term"])
        values = (1 + np.log(matrix.data)) * known["idf"].to_numpy()[matrix.indices]
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        norms = np.sqrt(np.bincount(rows, values**2))
        matrix.data = (values / norms[rows] ** field.norm_power).astype(np.float32)
        return matrix


def count_fields(recipe: TextRecipe, questions: pa.Table) -> FieldCounts:
    return {name: _count(questions, field) for name, field in recipe.fields.items()}


def choose_vocabulary(recipe: TextRecipe, batches: list[FieldCounts]) -> Vocabulary:
    """Keep the terms that recur in these batches of questions."""
    by_field = [[batch[name] for batch in batches] for name in recipe.fields]
    question_count = sum(found.counts.shape[0] for found in by_field[0])
    # Threads share the counts, so this stays on this machine.
    run = joblib.Parallel(n_jobs=-1, require="sharedmem")
    kept = pa.concat_tables(run(joblib.delayed(_recurring)(*each) for each in enumerate(by_field)))
    fields = recipe.to_table().select(["field", "idf_power"]).take(kept["position"])
    idf = np.log((1 + question_count) / (1 + kept["questions_sum"].to_numpy())) + 1
    idf = (idf ** fields["idf_power"].to_numpy()).round(4)
    table = pa.table({"field": fields["field"], "term": kept["term"], "idf": idf})
    return Vocabulary(recipe, table.combine_chunks())


def _recurring(position: int, batches: list[TermCounts]) -> pa.Table:
    """The sorted terms of one field, and how many questions hold each."""
    holders = [np.bincount(found.counts.indices, minlength=len(found.terms)) for found in batches]
    terms = pa.chunked_array([found.terms for found in batches])
    kept = (
        pa.table({"term": terms, "questions": np.concatenate(holders)})
        .group_by("term", use_threads=False)
        .aggregate([("questions", "sum")])
        .filter(pc.field("questions_sum") >= _MIN_QUESTIONS)
        .sort_by("term")
    )
    return kept.append_column("position", [np.full(len(kept), position)])


def field_text(questions: pa.Table, field: Field) -> pa.ChunkedArray:
    parts = [pc.utf8_slice_codeunits(questions[s], 0, field.max_characters) for s in field.sources]
    text = pc.binary_join_element_wise(field.start_mark, *parts, field.end_mark, " ")
    return pc.utf8_lower(text) if field.is_lowered else text


def _count(questions: pa.Table, field: Field) -> TermCounts:
    tokens = tokenize(field_text(questions, field), field.pattern)
    return count_terms(tokens.cut(field.stem_letters), field.max_ngram)
