"""Risks and their reasons, for stored questions and drafts alike."""

import numpy as np
import pyarrow as pa
from scipy import sparse

from askgrade.risk.features import Feature
from askgrade.risk.model import RiskModel
from askgrade.risk.reasons import REASON, explain
from askgrade.risk.recipe import TextRecipe

SCHEMA = pa.schema(
    {
        "question_id": pa.int64(),
        "risk": pa.float64(),
        "text_risk": pa.float64(),
        "reasons": pa.list_(REASON),
    }
)


def predict(
    model: RiskModel,
    questions: pa.Table,
    features: list[Feature],
    terms: sparse.csr_array | None = None,
) -> pa.Table:
    """Score rows of `risk_features`. Pass their term matrix if it is already at hand."""
    if terms is None:
        terms = model.vocabulary.term_matrix(questions)
    both = model.effects(questions, terms)
    # A question with no author on record is judged on its text alone.
    scored_by = questions["author_id"].is_null().to_numpy().astype(int)
    effects = {name: effect[np.arange(len(scored_by)), scored_by] for name, effect in both.items()}
    log_odds = np.array([sum(effects.values()), sum(effect[:, 1] for effect in both.values())])
    risk, text_risk = 1 / (1 + np.exp(-log_odds))
    reasons = explain(model, questions, features, terms, effects, scored_by)
    return pa.table([questions["question_id"], risk, text_risk, reasons], schema=SCHEMA)


def predict_stored(
    model: pa.Table, questions: pa.Table, features: list[Feature], recipe: TextRecipe
) -> pa.Table:
    """Score with the rows of marts.risk_model, a few thousand questions at a time."""
    if not len(model) or not len(questions):
        return SCHEMA.empty_table()
    fitted = RiskModel.from_table(model, recipe)
    batches = (pa.table(batch) for batch in questions.to_batches(4096))
    return pa.concat_tables(predict(fitted, batch, features) for batch in batches)
