"""Risks, problems and reasons, for stored questions and drafts alike."""

from collections.abc import Iterator
from functools import partial, reduce

import numpy as np
import pyarrow as pa
from scipy import sparse

from askgrade.arrays import Floats, Integers
from askgrade.parallel import map_shards, shards_of
from askgrade.risk.features import OTHER_PROBLEM, Feature
from askgrade.risk.model import DUPLICATE_RISK, PROBLEMS, RISK, TEXT_RISK, RiskModel
from askgrade.risk.reasons import REASON, Explained, explain
from askgrade.risk.recipe import TextRecipe
from askgrade.risk.words import BATCH_ROWS

# A problem is named, and advice follows it, from this probability on.
_LIKELY_PROBLEM = 0.6
# From this `duplicate_risk` on, a question enters the queue whatever its `risk`.
_LIKELY_DUPLICATE = 0.5
_PROBLEM = pa.struct({"problem": pa.string(), "probability": pa.float64(), "is_likely": pa.bool_()})
SCHEMA = pa.schema(
    {
        "question_id": pa.int64(),
        "risk": pa.float64(),
        "text_risk": pa.float64(),
        "duplicate_risk": pa.float64(),
        "is_likely_duplicate": pa.bool_(),
        "problems": pa.list_(_PROBLEM),
        "reasons": pa.list_(REASON),
        "parts": pa.map_(pa.string(), pa.float64()),
    }
)


def predict(
    model: RiskModel,
    questions: pa.Table,
    features: list[Feature],
    terms: sparse.csr_array | None = None,
) -> pa.Table:
    """Score rows of int_risk_inputs. Pass their term matrix if it is already at hand."""
    if terms is None:
        terms = model.vocabulary.term_matrix(questions)
    effects = model.effects(questions, terms)
    chances = 1 / (1 + np.exp(-reduce(np.add, effects.values())))
    rows, scored_by = np.arange(len(questions)), _scored_by(questions, chances)
    by_feature = {name: effect[rows, scored_by] for name, effect in effects.items()}
    topic_of = {feature.name: feature.topic for feature in features}
    by_topic: dict[str, Floats] = {}
    for name, effect in by_feature.items():
        topic = topic_of.get(name, name)
        by_topic[topic] = by_topic.get(topic, 0) + effect

    problems, likely = _problems(model.problems, chances[:, PROBLEMS])
    explained = Explained(questions, terms, by_feature, by_topic, scored_by, likely)
    columns = [
        questions["question_id"],
        chances[rows, scored_by],
        chances[:, TEXT_RISK],
        chances[:, DUPLICATE_RISK],
        chances[:, DUPLICATE_RISK] >= _LIKELY_DUPLICATE,
        problems,
        explain(model, features, explained),
        _parts(by_topic),
    ]
    return pa.table(columns, schema=SCHEMA)


def predict_stored(
    model: pa.Table, questions: pa.Table, features: list[Feature], recipe: TextRecipe
) -> pa.Table:
    """Score with the rows of marts.risk_model."""
    if not len(model) or not len(questions):
        return SCHEMA.empty_table()
    return pa.concat_tables(predict_all(RiskModel.from_table(model, recipe), questions, features))


def predict_all(
    model: RiskModel,
    questions: pa.Table,
    features: list[Feature],
    terms: sparse.csr_array | None = None,
) -> Iterator[pa.Table]:
    """`predict` for any number of questions, a shard at a time."""

    def shards() -> Iterator[tuple[pa.Table, sparse.csr_array | None]]:
        end = 0
        for shard in filter(len, shards_of(questions, BATCH_ROWS)):
            start, end = end, end + len(shard)
            yield shard, None if terms is None else terms[start:end]

    return map_shards(partial(_predict_shard, model, features), shards())


def _predict_shard(
    model: RiskModel, features: list[Feature], shard: tuple[pa.Table, sparse.csr_array | None]
) -> pa.Table:
    return predict(model, shard[0], features, shard[1])


def _scored_by(questions: pa.Table, chances: Floats) -> Integers:
    """A question with no author is judged on its text alone.

    An id that the site is not known to have is taken for a new account, but earns no credit.
    """
    is_unknown = ~questions["is_author_known"].fill_null(False).to_numpy()
    is_credited = chances[:, RISK] < chances[:, TEXT_RISK]
    is_absent = questions["author_id"].is_null().to_numpy()
    return np.where(is_absent | (is_unknown & is_credited), TEXT_RISK, RISK)


def _problems(names: list[str], chances: Floats) -> tuple[pa.ListArray, list[str | None]]:
    """Each question's problems, likeliest first, and its likely one. `names` are sorted."""
    shares = (chances / chances.sum(axis=1, keepdims=True)).round(4)
    named = np.flatnonzero([name != OTHER_PROBLEM for name in names])
    order = named[shares[:, named].argsort(kind="stable")[:, ::-1]]
    ranked = np.take_along_axis(shares, order, axis=1)
    problems, is_likely = (
        pa.array(names, pa.string()).take(order.ravel()),
        ranked >= _LIKELY_PROBLEM,
    )
    fields = [problems, ranked.ravel(), is_likely.ravel()]
    listed = pa.ListArray.from_arrays(
        np.arange(len(shares) + 1, dtype=np.int32) * len(named),
        pa.StructArray.from_arrays(fields, fields=list(_PROBLEM)),
    )
    likely = np.full(len(shares), None)
    likely[is_likely.any(axis=1)] = np.array(names, object)[order[is_likely]]
    return listed, likely.tolist()


def _parts(by_topic: dict[str, Floats]) -> pa.MapArray:
    effects = np.column_stack(list(by_topic.values())).round(4)
    starts = np.arange(len(effects) + 1, dtype=np.int32) * len(by_topic)
    return pa.MapArray.from_arrays(starts, list(by_topic) * len(effects), effects.ravel())
