"""Cross-validates every configuration of Naive Bayes on each balanced sample."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from askgrade.arrays import Floats
from askgrade.parallel import map_shards
from askgrade.studies.expansion.documents import Documents, document_keys, ngram_batches
from askgrade.studies.expansion.naive_bayes import CrossValidation

# Log odds that differ from zero by rounding alone are a tie, and a tie is good.
TIE = 1e-9

SCHEMA = pa.schema(
    {
        "configuration_id": pa.int64(),
        "ngram": pa.int64(),
        "sample": pa.int64(),
        "question_id": pa.int64(),
        "predicts_bad": pa.bool_(),
    }
)


class _Sample(NamedTuple):
    questions: pa.Table
    # For each configuration, how much of each text (a column) is in each question (a row).
    mixtures: dict[int, sparse.csr_array]
    texts: pa.LargeListArray


def predict(grid: pa.Table, questions: pa.Table, links: pa.Table, documents: Documents) -> pa.Table:
    """Predict each sampled question from the other folds, by configuration and `ngram`.

    grid: configuration_id, max_ngram, with_answers.
    questions: sample, question_id, is_bad, fold.
    links: configuration_id, sample, question_id, similar_question_id, with_answers.
    documents: those of the questions and of their links.
    """
    longest = {row["configuration_id"]: row["max_ngram"] for row in grid.to_pylist()}
    # Configurations with answers are counted apart. A text with its answers repeats the text
    # without them, so together they would have no n-grams that occur once and can share a column.
    groups = defaultdict(list)
    for row in grid.sort_by("configuration_id").to_pylist():
        groups[bool(row["with_answers"])].append(row["configuration_id"])
    samples = (
        _sample(_where(questions, "sample", n), _where(links, "sample", n), group, documents)
        for group in groups.values()
        for n in np.unique(questions["sample"])
    )
    predictions = map_shards(partial(_predict_sample, longest), samples)
    return pa.concat_tables([SCHEMA.empty_table(), *predictions])


def _sample(
    questions: pa.Table, links: pa.Table, configurations: list[int], documents: Documents
) -> _Sample:
    questions = questions.sort_by("question_id")
    links = links.filter(pc.field("configuration_id").isin(configurations))
    own = document_keys(questions["question_id"], False)
    keys = np.union1d(own, _linked(links))
    texts = documents.select(keys)["words"].combine_chunks()
    lengths = np.diff(texts.offsets.to_numpy()).clip(min=1)

    def mixture(links: pa.Table) -> sparse.csr_array:
        """A question keeps its own counts, and a neighbour's are divided by its length."""
        expanded = own.searchsorted(document_keys(links["question_id"], False))
        neighbours = keys.searchsorted(_linked(links))
        rows = np.r_[np.arange(len(own)), expanded].astype(np.int32)
        columns = np.r_[keys.searchsorted(own), neighbours].astype(np.int32)
        weights = np.r_[np.ones(len(own)), 1 / lengths[neighbours]]
        return sparse.csr_array((weights, (rows, columns)), (len(own), len(keys)))

    mixtures = {c: mixture(_where(links, "configuration_id", c)) for c in configurations}
    return _Sample(questions, mixtures, texts)


def expanded_log_odds(
    questions: pa.Table, links: pa.Table, documents: Documents, ngram: int
) -> Floats:
    """The log odds of one configuration on one sample, in the order of `question_id`.

    The tables are as for `predict`, without `sample` and `configuration_id`.
    """
    links = links.append_column("configuration_id", [np.zeros(len(links), np.int64)])
    return _log_odds({0: ngram}, _sample(questions, links, [0], documents))[0, ngram]


def _predict_sample(longest: dict[int, int], sample: _Sample) -> pa.Table:
    questions, predictions = sample.questions, []
    for keys, log_odds in _log_odds(longest, sample).items():
        columns = [np.full(len(questions), key) for key in keys]
        columns += [questions["sample"], questions["question_id"]]
        predictions.append(pa.table([*columns, log_odds > TIE], schema=SCHEMA))
    return pa.concat_tables(predictions)


def _log_odds(longest: dict[int, int], sample: _Sample) -> dict[tuple[int, int], Floats]:
    """Each question's log odds from the other folds, by configuration and `ngram`."""
    questions = sample.questions
    validation = CrossValidation(questions["is_bad"].to_numpy(), questions["fold"].to_numpy())
    evidence: dict[tuple[int, int], Floats] = defaultdict(lambda: np.zeros(1))
    for size, counts, copies in ngram_batches(sample.texts, max(longest.values())):
        for configuration, mixture in sample.mixtures.items():
            if size <= longest[configuration]:
                found = validation.evidence(_mixed(mixture, counts), copies)
                for ngram in range(size, longest[configuration] + 1):
                    evidence[configuration, ngram] = evidence[configuration, ngram] + found
    return {keys: validation.log_odds(total) for keys, total in evidence.items()}


def _mixed(mixture: sparse.csr_array, counts: sparse.csr_array) -> sparse.csr_array:
    """`mixture @ counts`, but faster, because entries of the same cell are left unmerged."""
    linked = counts[mixture.indices]
    linked.data *= mixture.data.repeat(np.diff(linked.indptr))
    rows = (linked.data, linked.indices, linked.indptr[mixture.indptr])
    return sparse.csr_array(rows, (mixture.shape[0], counts.shape[1]))


def _linked(links: pa.Table) -> NDArray[np.int64]:
    return document_keys(links["similar_question_id"], links["with_answers"])


def _where(table: pa.Table, column: str, value: int) -> pa.Table:
    return table.filter(pc.equal(table[column], value))
