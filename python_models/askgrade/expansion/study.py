"""Cross-validates every configuration of Naive Bayes on each balanced sample."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from askgrade.expansion.naive_bayes import cross_validated_log_odds
from askgrade.parallel import map_shards
from askgrade.text.markup import split_html
from askgrade.text.terms import count_terms, tokenize

# The default of scikit-learn, which the paper used.
TOKEN = r"\w\w+"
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


class Sample(NamedTuple):
    """All that one sample's predictions depend on."""

    # configuration_id, max_ngram
    configurations: pa.Table
    # sample, question_id, is_bad, fold
    questions: pa.Table
    # configuration_id, question_id, similar_question_id, with_answers
    links: pa.Table
    # question_id, with_answers, text, answers_html
    documents: pa.Table


def predict_samples(samples: Iterable[Sample]) -> pa.Table:
    """Predict each question from the other folds, in each configuration and for each `ngram`."""
    return pa.concat_tables([SCHEMA.empty_table(), *map_shards(_predict_sample, samples)])


def _predict_sample(sample: Sample) -> pa.Table:
    # Sorted, so that floats are summed in the same order whatever order the rows came in.
    configurations = sample.configurations.sort_by("configuration_id").to_pylist()
    questions = sample.questions.sort_by("question_id")
    documents = sample.documents.sort_by(
        [("question_id", "ascending"), ("with_answers", "ascending")]
    )
    blocks, lengths = _count(documents, max(each["max_ngram"] for each in configurations))
    is_bad, folds = questions["is_bad"].to_numpy(), questions["fold"].to_numpy()

    predictions = []
    for configuration in configurations:
        identifier = configuration["configuration_id"]
        links = sample.links.filter(pc.equal(sample.links["configuration_id"], identifier))
        mixture = _mixture(questions["question_id"].to_numpy(), links, documents, lengths)
        expanded = (mixture @ block for block in blocks[: configuration["max_ngram"]])
        for ngram, log_odds in enumerate(cross_validated_log_odds(expanded, is_bad, folds), 1):
            keys = [np.full(len(questions), key) for key in (identifier, ngram)]
            columns = [*keys, questions["sample"], questions["question_id"], log_odds > TIE]
            predictions.append(pa.table(columns, schema=SCHEMA))
    return pa.concat_tables(predictions)


def _count(documents: pa.Table, max_ngram: int) -> tuple[list[sparse.csr_array], NDArray[Any]]:
    """A matrix of counts for each size of n-gram, and each document's length in words."""
    answers = split_html(documents["answers_html"].combine_chunks())
    text = pc.binary_join_element_wise(documents["text"], *answers, " ")
    tokens = tokenize(pc.utf8_lower(text), TOKEN)
    counted = count_terms(tokens, max_ngram)
    edges = counted.sizes.searchsorted(np.arange(1, max_ngram + 2))
    blocks = [counted.counts[:, edges[n] : edges[n + 1]] for n in range(max_ngram)]
    return blocks, np.diff(tokens.offsets)


def _mixture(
    question_ids: NDArray[np.int64], links: pa.Table, documents: pa.Table, lengths: NDArray[Any]
) -> sparse.csr_array:
    """How much of each document is in each question: all of its own, 1/length of a neighbour's."""
    keys = _keys(documents["question_id"], documents["with_answers"])
    own = keys.searchsorted(_keys(question_ids, False))
    neighbours = keys.searchsorted(_keys(links["similar_question_id"], links["with_answers"]))
    rows = question_ids.searchsorted(np.concatenate([question_ids, links["question_id"]]))
    places = np.array([rows, np.concatenate([own, neighbours])], np.int32)
    weights = np.concatenate([np.ones(len(own)), 1 / lengths[neighbours].clip(min=1)])
    return sparse.csr_array((weights, tuple(places)), (len(own), len(keys)))


def _keys(question_ids: ArrayLike, with_answers: ArrayLike) -> NDArray[np.int64]:
    """One number for each document, in the order that documents are sorted in."""
    return 2 * np.asarray(question_ids) + np.asarray(with_answers)
